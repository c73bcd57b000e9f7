import { COORDINATE_METHODS } from '../coordinate/methods.js';
import { oneOf } from '../errors.js';
import type { Trainer } from './job.js';
import type { TrainedPartName } from './recipe.js';

type Settings = Record<string, unknown>;

/** A trainer with settings of its own. A recipe's settings go on top. */
interface Method {
  trainer(): Promise<Trainer>;
  settings: Settings;
}

const presets = (trainer: Method['trainer'], named: Record<string, Settings>): Record<string, Method> =>
  Object.fromEntries(Object.entries(named).map(([name, settings]) => [name, { trainer, settings }]));

// The papers' tables of sizes and rates are lost. Where their text is silent, these take zhpipe's usual values.
const WORDS_ONLY = { characterSize: 0, lengthSize: 0, tagSize: 0 };
const RNN_INT = { ...WORDS_ONLY, units: [], window: 1, readerInput: 0, readerUnits: 64, readerCell: 'elman', isolated: true, loss: 'hinge' };
const PLAIN_DESCENT = { optimiser: 'sgd', rate: 1, dropout: 0 };
const PAPER_PARSER = {
  ...PLAIN_DESCENT, wordSize: 50, tagSize: 30, characterSize: 0, lengthSize: 0, tableRange: 0.05, units: [120], pruneSize: 0, plainScorer: true,
};

/** rnn and lstm, each with and without -bi and -vtb, at the windows that were best in the paper. */
function biTaggers(): Record<string, Settings> {
  const windows = { 'rnn': 4, 'rnn-bi': 2, 'rnn-vtb': 5, 'rnn-bi-vtb': 4, 'lstm': 6, 'lstm-bi': 3, 'lstm-vtb': 4, 'lstm-bi-vtb': 2 };
  return Object.fromEntries(Object.entries(windows).map(([name, window]) => [name, {
    ...WORDS_ONLY, window, cell: name.startsWith('rnn') ? 'elman' : 'lstm', bidirectional: name.includes('-bi'), transitions: name.endsWith('-vtb'),
  }]));
}

/** Each stage's first method is its default. */
const METHODS: Record<TrainedPartName, Record<string, Method>> = {
  segment: {
    ...presets(async () => (await import('../segment/bilstm/train.js')).trainSegmenter, {
      'bilstm': {},
      'paper': { decoder: 'greedy', rate: 0.01 },
      'unigram': { bigramSize: 0, classSize: 0, dictionarySize: 0 },
      'no-unigram': { unigramSize: 0 },
      'no-bigram': { bigramSize: 0 },
      'no-class': { classSize: 0 },
      'no-dictionary': { dictionarySize: 0 },
    }),
    ...presets(async () => (await import('../segment/perceptron/train.js')).trainPerceptron, { perceptron: {} }),
  },
  fast: presets(async () => (await import('../segment/fast/train.js')).trainFast, { pointwise: {} }),
  tag: presets(async () => (await import('../tag/train.js')).trainTagger, { bilstm: {} }),
  attach: presets(async () => (await import('../attach/train.js')).trainParser, {
    'bilstm-cnn': {},
    'paper': PAPER_PARSER,
    'no-global': { filters: 0 },
    'one-way': { bidirectional: false },
    'margin': { loss: 'margin' },
    'mst': { decoder: 'mst' },
  }),
  split: {
    ...presets(async () => (await import('../split/train.js')).trainSplitter, {
      'rnn-int-gated': {},
      'rnn-int': RNN_INT,
      // The paper steps once per constituent. In a batch's mean a word's own gradient is tiny, so tables need longer steps.
      'paper': { ...RNN_INT, ...PLAIN_DESCENT, batch: 200, clip: 0.3, tablePace: 300 },
    }),
    ...presets(async () => (await import('../split/baselines/train.js')).trainCrfSplitter, {
      'crf-lr': { scheme: 'lr', window: 5 },
      'crf-beo': { scheme: 'beo', window: 2 },
    }),
    ...presets(async () => (await import('../split/baselines/train.js')).trainRecurrentSplitter, biTaggers()),
  },
  coordinate: {
    ...presets(async () => (await import('../coordinate/train.js')).trainCoordinator, COORDINATE_METHODS),
    ...presets(async () => (await import('../coordinate/bilstm/train.js')).trainBilstmCoordinator, { 'bilstm-crf': {} }),
  },
};

export const methodNames = (part: TrainedPartName): string[] => Object.keys(METHODS[part]);

export function methodFor(part: TrainedPartName, name = methodNames(part)[0]): Method & { name: string } {
  return { name, ...METHODS[part][oneOf(`${part} method`, name, methodNames(part))] };
}
