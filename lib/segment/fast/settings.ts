import { z } from 'zod';
import { count, share } from '../../train/settings.js';

export const fastSettings = z.strictObject({
  /** Passes over the corpus. By default, what suits its size. */
  epochs: z.number().positive().optional(),
  /** AdaGrad's step. */
  rate: z.number().positive().default(0.3),
  /** A pair or triple of characters gets weights once it has been seen this often. */
  minCount: count.max(255).default(3),
  /** How often training hides an n-gram's own weights, and how often that it is a word. */
  ngramDropout: share.default(0.05),
  wordDropout: share.default(0.03),
  /** The table of n-grams has at most 2 ** tableBits buckets, of 64 bytes and 8 n-grams each. */
  tableBits: z.number().int().min(8).max(22).default(16),
});

export type FastSettings = z.infer<typeof fastSettings>;
