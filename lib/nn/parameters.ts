import type { Part } from '../pack/part.js';
import { seededRandom } from '../random.js';
import { EMPTY_KEY, extendKey } from './key-table.js';
import type { Shape, Weight } from './weights.js';

export interface Parameter extends Weight {
  gradient: Float32Array;
  /** The optimiser's running means of the gradient and of its square. */
  mean: Float32Array;
  square: Float32Array;
  /** The rows that have a gradient: a step leaves the rest of a big table alone. */
  touched: Set<number>;
}

export interface Update {
  optimiser: 'adam' | 'adagrad' | 'sgd';
  rate: number;
  /** Tables take steps this many times as long. */
  tablePace: number;
  /** The gradient is scaled by this, then clipped to the length `clip`. */
  scale: number;
  clip: number;
  /** The share of a matrix that each step removes, per unit of `rate`. */
  decay: number;
  /** From 1. */
  step: number;
}

const [BETA1, BETA2] = [0.9, 0.98];
const STATE = ['values', 'mean', 'square'] as const;

/** The weights of a network in training, with the optimiser's state. */
export class Parameters extends Map<string, Parameter> {
  /** `tableRange`: a table starts uniform within ± this. */
  constructor(private readonly seed: number, private readonly tableRange: number) {
    super();
  }

  /** Creates it if it is new, with values that depend on the seed and its name alone. */
  obtain(name: string, shape: Shape, gates = 1): Parameter {
    const known = this.get(name);
    if (known?.rows === shape.rows && known.columns === shape.columns) return known;
    const { kind, rows, columns } = shape;
    const zeros = (): Float32Array => new Float32Array(rows * columns);
    const values = zeros();
    if (kind === 'bias') {
      // An LSTM starts out remembering.
      if (gates === 4) values.fill(1, columns / 4, columns / 2);
    } else {
      const random = seededRandom([...name].reduce((key, letter) => extendKey(key, letter.charCodeAt(0)), EMPTY_KEY + this.seed));
      const range = kind === 'table' ? this.tableRange : Math.sqrt(6 / (rows + columns));
      for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * range;
    }
    const parameter = { kind, rows, columns, values, gradient: zeros(), mean: zeros(), square: zeros(), touched: new Set<number>() };
    this.set(name, parameter);
    return parameter;
  }

  /** Applies the gradients and clears them. */
  update(update: Update): void {
    let squares = 0;
    this.eachTouched(({ gradient }, from, to) => {
      let sum = 0;
      for (let at = from; at < to; at++) sum += gradient[at] * gradient[at];
      squares += sum;
    });
    const scale = Math.min(update.scale, update.clip / Math.sqrt(squares));
    const rate = update.optimiser === 'adam' ? (update.rate * Math.sqrt(1 - BETA2 ** update.step)) / (1 - BETA1 ** update.step) : update.rate;
    const rule = RULES[update.optimiser];
    this.eachTouched((parameter, from, to) => {
      const { kind } = parameter;
      rule(parameter, from, to, scale, kind === 'table' ? rate * update.tablePace : rate, kind === 'bias' ? 1 : 1 - update.rate * update.decay);
    });
    for (const { touched } of this.values()) touched.clear();
  }

  save(): Part<Record<string, Shape>> {
    const { config, arrays }: Part<Record<string, Shape>> = { config: {}, arrays: {} };
    for (const [name, parameter] of this) {
      config[name] = { kind: parameter.kind, rows: parameter.rows, columns: parameter.columns };
      for (const field of STATE) arrays[`${name}.${field}`] = parameter[field];
    }
    return { config, arrays };
  }

  restore({ config, arrays }: Part<Record<string, Shape>>): void {
    for (const [name, shape] of Object.entries(config)) {
      const parameter = this.obtain(name, shape);
      for (const field of STATE) parameter[field].set(arrays[`${name}.${field}`]);
    }
  }

  private eachTouched(visit: (parameter: Parameter, from: number, to: number) => void): void {
    for (const parameter of this.values()) {
      const { kind, columns, values, touched } = parameter;
      if (kind !== 'table') visit(parameter, 0, values.length);
      else for (const row of touched) visit(parameter, row * columns, (row + 1) * columns);
    }
  }
}

type Rule = (parameter: Parameter, from: number, to: number, scale: number, rate: number, kept: number) => void;

const RULES: Record<Update['optimiser'], Rule> = {
  adam({ values, gradient, mean, square }, from, to, scale, rate, kept) {
    for (let at = from; at < to; at++) {
      const slope = gradient[at] * scale;
      const first = (mean[at] = BETA1 * mean[at] + (1 - BETA1) * slope);
      // The small term keeps an idle weight's state out of the denormal range, where arithmetic is slow.
      const second = (square[at] = BETA2 * square[at] + (1 - BETA2) * slope * slope + 1e-20);
      values[at] = kept * values[at] - (rate * first) / (Math.sqrt(second) + 1e-8);
      gradient[at] = 0;
    }
  },
  adagrad({ values, gradient, square }, from, to, scale, rate, kept) {
    for (let at = from; at < to; at++) {
      const slope = gradient[at] * scale;
      values[at] = kept * values[at] - (rate * slope) / (Math.sqrt((square[at] += slope * slope)) + 1e-8);
      gradient[at] = 0;
    }
  },
  sgd({ values, gradient }, from, to, scale, rate, kept) {
    for (let at = from; at < to; at++) {
      values[at] = kept * values[at] - rate * scale * gradient[at];
      gradient[at] = 0;
    }
  },
};
