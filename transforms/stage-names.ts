import { oneOf } from '../lib/errors.js';
import { STAGE_NAMES, type StageName } from '../lib/stage.js';

const STAGE_OF_TRANSFORM = { tagCoordination: 'coordinate', binarySplit: 'split', dependencyAttach: 'attach' } as const;
const CHOICES = [...STAGE_NAMES, ...Object.keys(STAGE_OF_TRANSFORM)];

/** A stage goes by the name of its Transform, or by the one that `zhpipe train` gives it. */
export type StageChoice = StageName | keyof typeof STAGE_OF_TRANSFORM;

export interface StageChoices {
  /** The default is all of them. They run in their own order, whatever the order here. */
  stages?: readonly StageChoice[];
  /** With `false`, `segment` finds words and leaves them untagged. */
  tags?: boolean;
}

export function chosenStages({ stages, tags = true }: StageChoices): StageName[] {
  // Every later stage needs tags.
  const choices = [stages ?? (tags ? STAGE_NAMES : 'segment')].flat().map((choice) => oneOf('stage', choice, CHOICES));
  const names = choices.map((choice) => (STAGE_OF_TRANSFORM as Record<string, StageName>)[choice] ?? choice);
  if (tags && names.includes('segment')) names.push('tag');
  return STAGE_NAMES.filter((name) => names.includes(name));
}
