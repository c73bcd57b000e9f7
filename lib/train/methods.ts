import { COORDINATE_METHODS } from '../coordinate/methods.js';
import { oneOf } from '../errors.js';
import type { Trainer } from './job.js';
import type { TrainedPartName } from './recipe.js';

/** A trainer with settings of its own. A recipe's settings go on top. */
interface Method {
  trainer(): Promise<Trainer>;
  settings?: Record<string, unknown>;
}

const presets = (trainer: Method['trainer'], named: Record<string, Record<string, unknown>>): Record<string, Method> =>
  Object.fromEntries(Object.entries(named).map(([name, settings]) => [name, { trainer, settings }]));

/** Each stage's first method is its default. */
const METHODS: Record<TrainedPartName, Record<string, Method>> = {
  segment: presets(async () => (await import('../segment/bilstm/train.js')).trainSegmenter, { bilstm: {} }),
  fast: presets(async () => (await import('../segment/fast/train.js')).trainFast, { pointwise: {} }),
  tag: presets(async () => (await import('../tag/train.js')).trainTagger, { bilstm: {} }),
  attach: presets(async () => (await import('../attach/train.js')).trainParser, { 'bilstm-cnn': {} }),
  split: presets(async () => (await import('../split/train.js')).trainSplitter, { 'rnn-int-gated': {} }),
  coordinate: {
    ...presets(async () => (await import('../coordinate/train.js')).trainCoordinator, COORDINATE_METHODS),
    ...presets(async () => (await import('../coordinate/bilstm/train.js')).trainBilstmCoordinator, { 'bilstm-crf': {} }),
  },
};

export const methodNames = (part: TrainedPartName): string[] => Object.keys(METHODS[part]);

export function methodFor(part: TrainedPartName, name = methodNames(part)[0]): Method & { name: string } {
  return { name, ...METHODS[part][oneOf(`${part} method`, name, methodNames(part))] };
}
