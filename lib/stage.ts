import type { Sentence, TextRecord } from './record.js';

/** In the order in which they run. */
export const STAGE_NAMES = ['segment', 'tag', 'coordinate', 'split', 'attach'] as const;
export type StageName = (typeof STAGE_NAMES)[number];

export const ENGINE_NAMES = ['wasm', 'tfjs'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

export interface ModelOptions {
  /** `news` (the default), `ud`, or the path of a pack. */
  model?: string;
  engine?: EngineName;
  /** The linear segmenter in place of the BiLSTM. */
  fast?: boolean;
  /** User dictionaries in jieba's format. Their entries always come out as words. */
  dict?: string | string[];
  /** Word lists that feed the segmenter's dictionary features and force nothing. */
  lexicon?: string | string[];
  /** Each record is one sentence. */
  sentencePerLine?: boolean;
}

/** Fills in a batch of records, in place. What is already there is kept. */
export type Stage = (records: TextRecord[]) => void;

/** Fills in one analysis for each sentence, in place. */
export type Annotator = (sentences: Sentence[]) => void;
