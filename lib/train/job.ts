import type { Labels, Pack } from '../pack/pack.js';
import type { Part } from '../pack/part.js';
import type { Sentence } from '../record.js';
import type { Fold } from '../text/fold.js';

/** Training text, streamed from its files. Every sentence has the annotation that the stage learns. */
export interface Corpus {
  /** Each sentence once, in file order, in lots of any size: for counting. */
  once(): AsyncIterable<Sentence[]>;
  /** Without end: the sources mixed in the recipe's proportions and shuffled. The same for the same seed.
   * Given the run's length in words, its last part takes the recipe's `finalRepeat` proportions. */
  mixed(seed: number, runWords?: number): AsyncIterable<Sentence[]>;
  /** Reads the corpus through, if `once` has not been. */
  measure(): Promise<void>;
  /** Words in one round of `mixed`. Known once the corpus has been read through. */
  readonly wordsPerEpoch: number;
}

export interface Progress {
  /** The part of the run that is done, from 0 to 1. */
  done: number;
  /** Mean loss since the last report. */
  loss: number;
  /** Percent, on the development set. */
  score?: number;
}

export interface TrainingJob {
  /** The recipe's settings for this stage, not yet checked: each trainer has its own schema. */
  settings: Record<string, unknown>;
  corpus: Corpus;
  /** May be empty. */
  dev: Sentence[];
  fold: Fold;
  seed: number;
  /** The pack being built, with the parts that are finished or come from the base. */
  pack?: Pack;
  /** Resolves a file name in the settings against the data folder. */
  resolve(path: string): string;
  report(progress: Progress): void;
  /** A trainer saves its state now and then, and goes on from what `load` returns. */
  checkpoint: { load<Config>(): Part<Config> | undefined; save(state: Part): void };
}

export interface TrainedPart {
  part: Part;
  labels?: Labels;
  /** Figures for the log, such as development scores. */
  summary?: string;
}

export type Trainer = (job: TrainingJob) => Promise<TrainedPart>;
