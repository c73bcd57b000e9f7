import { z } from 'zod';
import { crfSettings } from '../crf/settings.js';
import { ARCHITECTURES } from '../vectors/options.js';

export const coordinateSettings = crfSettings.extend({
  /** By default, `marked` unless many of the corpus's spans have no coordinator. */
  clauses: z.enum(['marked', 'all']).optional(),
  layers: z.int().positive().default(3),
  cilin: z.string().optional(),
  cilinEncoding: z.string().optional(),
  /** A word2vec file. Without one, templates that need vectors get them from the training text, by `arch` and `dim`. */
  vectors: z.string().optional(),
  arch: z.enum(ARCHITECTURES).default('cbow'),
  dim: z.int().positive().default(50),
  /** How many of the file's first words, its commonest, the model keeps. */
  vectorWords: z.int().positive().default(20_000),
  clusters: z.int().positive().default(500),
});

export type CoordinateSettings = z.infer<typeof coordinateSettings>;
