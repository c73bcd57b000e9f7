import { availableParallelism } from 'node:os';
import { oneOf, ZhpipeError } from '../errors.js';
import type { ModelOptions } from '../stage.js';
import type { WordFilterOptions } from './word-filter.js';

export const ARCHITECTURES = ['cbow', 'skipgram'] as const;

export interface TrainingSettings {
  arch: (typeof ARCHITECTURES)[number];
  dim: number;
  /** The furthest a context word can be from its centre. */
  window: number;
  /** Negative samples for each example. */
  negative: number;
  /** Rarer words are left out. */
  minCount: number;
  /** Words commoner than this share of the text are thinned out. 0 keeps all. */
  sample: number;
  epochs: number;
  /** With one worker, the same seed gives the same vectors. */
  seed: number;
  workers: number;
}

export interface Word2vecOptions extends Partial<TrainingSettings>, WordFilterOptions, ModelOptions {
  /** The files' format. By default it is taken from the extension, or else is raw text. */
  from?: string;
  encoding?: string;
  /** The text's field in JSON input. */
  field?: string;
  signal?: AbortSignal;
  onProgress?(progress: Word2vecProgress): void;
}

export interface Word2vecProgress {
  /** Words read so far. */
  words: number;
  /** The part of the training that is done, from 0 to 1. Undefined while the text is being read. */
  done?: number;
}

/** Those of gensim. */
export const DEFAULTS = { arch: 'cbow', dim: 100, window: 5, negative: 5, minCount: 5, sample: 1e-3, epochs: 5, seed: 1 } as const;

export function checkSettings(options: Word2vecOptions): TrainingSettings {
  const sample = options.sample ?? DEFAULTS.sample;
  if (!(sample >= 0 && sample < Infinity)) {
    throw new ZhpipeError('BAD_OPTION', `sample must be a number from 0 up, such as 0.001, not ${sample}.`);
  }
  return {
    arch: oneOf('architecture', options.arch ?? DEFAULTS.arch, ARCHITECTURES),
    dim: wholeNumber('dim', options.dim ?? DEFAULTS.dim, 1, 10_000),
    window: wholeNumber('window', options.window ?? DEFAULTS.window, 1, 10_000),
    negative: wholeNumber('negative', options.negative ?? DEFAULTS.negative, 1, 1000),
    minCount: wholeNumber('min-count', options.minCount ?? DEFAULTS.minCount, 0),
    sample,
    epochs: wholeNumber('epochs', options.epochs ?? DEFAULTS.epochs, 1),
    seed: wholeNumber('seed', options.seed ?? DEFAULTS.seed, 0),
    workers: wholeNumber('workers', options.workers ?? availableParallelism(), 1, 1024),
  };
}

export function wholeNumber(name: string, value: number, least: number, most = Infinity): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Infinity ? `from ${least} up` : `from ${least} to ${most}`;
  throw new ZhpipeError('BAD_OPTION', `${name} must be a whole number ${range}, not ${value}.`);
}
