import type { Part } from '../../pack/part.js';

// The shapes that the trainer and kernels/segment.ts share.

/** Every feature votes on this many gaps in a row. */
export const LANES = 6;
export const LONGEST_NGRAM = 5;
export const CLASS_COUNT = 32;
/** Stands before and after each sentence. */
export const EDGE = 0x20;
/** Bytes in a row of `characters` and of `classTriples`. */
export const ROW_BYTES = 8;
export const BUCKET_BYTES = 64;
export const BUCKET_SLOTS = 8;
/** A vote of one byte spans log odds of ±8. */
export const STEPS_PER_UNIT = 16;

/** The gap of an n-gram's first vote, counted from the gap before its first character. A triple of classes votes as its middle does. */
export const firstGap = (length: number): number => (length === 1 ? -2 : length === LONGEST_NGRAM ? 0 : -1);

export interface FastConfig {
  /** By length: the votes of a word that the model knows only from a lexicon. */
  lexiconVotes: number[][];
}

export interface FastModel extends Part<FastConfig> {
  arrays: {
    /** A row per UTF-16 unit: its votes, then its class. */
    characters: Int8Array;
    /** A row per triple of classes. */
    classTriples: Int8Array;
    /** The kernel's hash table. */
    ngrams: Int8Array;
  };
}
