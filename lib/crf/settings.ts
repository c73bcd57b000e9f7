import { z } from 'zod';

/** The settings of every template CRF. A stage extends them with its own. */
export const crfSettings = z.strictObject({
  /** Lines of templates. */
  templates: z.union([z.array(z.string()), z.string().transform((line) => [line])]).optional(),
  /** A file of such lines, which takes the place of `templates`. */
  templateFile: z.string().optional(),
  objective: z.enum(['likelihood', 'perceptron']).default('likelihood'),
  /** By default, more for a small corpus than for a large one. */
  epochs: z.number().positive().optional(),
  learningRate: z.number().positive().default(0.13),
  /** The share of features that each step leaves out. */
  dropout: z.number().min(0).max(0.9).default(0.1),
  /** How many features the saved model keeps. Each takes 4 bytes, and 1 for each tag. */
  maxFeatures: z.int().positive().default(100_000),
});

export type CrfSettings = z.infer<typeof crfSettings>;
