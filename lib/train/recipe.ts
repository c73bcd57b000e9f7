import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { ZhpipeError } from '../errors.js';
import { checked } from './settings.js';

/** In the order of training: a part may read the scores, tags or weights of those before it. */
export const TRAINED_PARTS = ['fast', 'segment', 'tag', 'attach', 'split', 'coordinate'] as const;
export type TrainedPartName = (typeof TRAINED_PARTS)[number];

const source = z.preprocess((value) => (typeof value === 'string' ? { file: value } : value), z.strictObject({
  file: z.string(),
  format: z.string().optional(),
  encoding: z.string().optional(),
  repeat: z.number().positive().default(1),
  finalRepeat: z.number().positive().optional(),
}));

const stage = z.strictObject({
  train: z.array(source).min(1),
  dev: z.array(source).default([]),
  method: z.string().optional(),
  /** Learn from the tags that the pack's tagger gives, which are those that the stage will meet. */
  retag: z.boolean().default(false),
  settings: z.record(z.string(), z.unknown()).default({}),
});

const recipe = z.strictObject({
  seed: z.number().int().default(1),
  stages: z.partialRecord(z.enum(TRAINED_PARTS), stage),
});

export type StageRecipe = z.infer<typeof stage>;
export type Recipe = z.infer<typeof recipe>;

export function checkRecipe(value: unknown, what = 'the recipe'): Recipe {
  return checked(recipe, value, what);
}

export function readRecipe(file: string): Recipe {
  return checkRecipe(readJson(file), file);
}

/** The method and settings for one stage, from a recipe or from a file that holds just those two. */
export function readContestant(file: string, name: TrainedPartName): Pick<StageRecipe, 'method' | 'settings'> {
  const value = readJson(file);
  const contestant = stage.partial({ train: true });
  if (!(value as Partial<Recipe> | null)?.stages) return checked(contestant, value, file);
  const found = checked(recipe.extend({ stages: z.partialRecord(z.enum(TRAINED_PARTS), contestant) }), value, file).stages[name];
  if (!found) throw new ZhpipeError('BAD_OPTION', `${file} has no stage "${name}". Add one, or name a method.`);
  return found;
}

function readJson(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (cause) {
    throw new ZhpipeError('BAD_INPUT', `the recipe cannot be read: ${(cause as Error).message}. It should be a JSON file.`, { position: { file }, cause });
  }
}
