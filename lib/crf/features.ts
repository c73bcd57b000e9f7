import { EMPTY_KEY, extendKey } from '../nn/key-table.js';
import type { Template } from './templates.js';

/** One property of each token of a sequence, as integers. */
export interface Column {
  /** [position][dimension]. Whoever fills it may put a longer array in its place. */
  values: Int32Array;
  /** Values per token. A template over wide columns gives a feature for each dimension. */
  width: number;
  /** Set if the values are amounts, in this unit: they then multiply a feature and are no part of its identity. */
  unit?: number;
}

/** The features of one sequence, [feature][position]. The arrays are reused for the next sequence. */
export interface Features {
  length: number;
  /** Features at each position. */
  count: number;
  keys: Int32Array;
  amounts: Float32Array;
}

/** One feature at each position: a template, at one dimension of its wide columns. */
interface Slot {
  seed: number;
  /** Shrinks with the width, so that a wide template weighs as one feature and does not drown the others. */
  amount: number;
  terms: { column: Column; offset: number; dimension: number }[];
}

// Stands for the tokens beyond a sequence's ends.
const OUTSIDE = 0x5bd1e995;

/** Turns columns into hashed features, with no strings. */
export class FeatureExtractor {
  private readonly slots: Slot[];
  private readonly features: Features;

  constructor(templates: readonly Template[], columns: Readonly<Record<string, Column>>) {
    this.slots = templates.flatMap((template, number) => {
      const width = Math.max(...template.map(({ column }) => columns[column].width));
      return Array.from({ length: width }, (_, dimension) => ({
        seed: extendKey(extendKey(EMPTY_KEY, number), dimension),
        amount: 1 / Math.sqrt(width),
        terms: template.map(({ column, offset }) => ({ column: columns[column], offset, dimension: dimension % columns[column].width })),
      }));
    });
    this.features = { length: 0, count: this.slots.length, keys: new Int32Array(0), amounts: new Float32Array(0) };
  }

  /** Reads the first `length` tokens of the columns. Sequences of different `kind` share no features. */
  extract(length: number, kind = 0): Features {
    const { features } = this;
    if (features.keys.length < length * features.count) {
      features.keys = new Int32Array(2 * length * features.count);
      features.amounts = new Float32Array(features.keys.length);
    }
    features.length = length;
    const { keys, amounts } = features;
    let row = 0;
    for (const { seed, amount, terms } of this.slots) {
      const start = extendKey(seed, kind);
      for (let at = row; at < row + length; at++) {
        keys[at] = start;
        amounts[at] = amount;
      }
      for (const { column: { values, width, unit }, offset, dimension } of terms) {
        for (let position = 0, at = offset; position < length; position++, at++) {
          const inside = at >= 0 && at < length;
          if (unit === undefined) keys[row + position] = extendKey(keys[row + position], inside ? values[at * width + dimension] : OUTSIDE);
          else amounts[row + position] *= inside ? values[at * width + dimension] * unit : 0;
        }
      }
      row += length;
    }
    return features;
  }
}
