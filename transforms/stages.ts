import type { Transform } from 'node:stream';
import { loadStages, loadWordsShortCut } from '../lib/parallel/loaded-stages.js';
import type { TextRecord } from '../lib/record.js';
import type { WordsOfLines } from '../lib/segment/words-bytes.js';
import type { ModelOptions, Stage, StageName } from '../lib/stage.js';
import { ModelTransform } from './model-transform.js';
import type { StreamOptions } from './paced-transform.js';
import { FinishedWords } from './short-cut.js';
import { chosenStages, type StageChoices } from './stage-names.js';

export type StageOptions = StreamOptions & Pick<ModelOptions, 'model' | 'engine'>;
export type SegmentOptions = StreamOptions & ModelOptions & Pick<StageChoices, 'tags'>;

class StageTransform extends ModelTransform {
  private stage?: Stage;
  private wordsOfLines?: WordsOfLines;

  constructor(factoryName: string, stages: StageName[], private readonly options: SegmentOptions) {
    super(factoryName, stages, options);
  }

  protected async handle(batch: TextRecord[]): Promise<void> {
    this.stage ??= await loadStages(this.stages, this.options);
    this.stage(batch);
    await this.pushAll(batch);
  }

  protected async handleLines(bytes: Uint8Array): Promise<void> {
    this.wordsOfLines ??= await loadWordsShortCut(this.options);
    await this.pushAll([new FinishedWords(this.wordsOfLines(bytes))]);
  }
}

/** Finds sentences, words and their tags. What a record already has is kept. */
export function segment(options: SegmentOptions = {}): Transform {
  return new StageTransform('segment', chosenStages({ stages: ['segment'], tags: options.tags }), options);
}

/** Finds coordination spans. Needs `segment`. */
export const tagCoordination = (options: StageOptions = {}): Transform =>
  new StageTransform('tagCoordination', ['coordinate'], options);

/** Finds each sentence's binary tree. Needs `segment`, and keeps the spans of `tagCoordination` whole. */
export const binarySplit = (options: StageOptions = {}): Transform => new StageTransform('binarySplit', ['split'], options);

/** Finds each sentence's dependency tree. Needs `segment`. */
export const dependencyAttach = (options: StageOptions = {}): Transform =>
  new StageTransform('dependencyAttach', ['attach'], options);
