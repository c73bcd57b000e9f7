import type { Part } from '../pack/part.js';

/** The fixed-point value of 1.0 in the `wasm` engine. */
export const ONE = 512;
// With 16-bit inputs, a column whose absolute values sum to less than 2^16 cannot overflow a 32-bit sum.
const COLUMN_LIMIT = 65535;

export interface Shape {
  kind: 'table' | 'matrix' | 'bias';
  rows: number;
  columns: number;
}

export interface Weight extends Shape {
  /** Row by row. A matrix has a row per input; a recurrent one has the inputs' rows, then the state's. */
  values: Float32Array;
}

export type Weights = Map<string, Weight>;

/**
 * Weights as a pack holds them. A table is 8-bit with one scale, a whole number of fixed-point steps;
 * a matrix is 16-bit with a scale per column; a bias is floats. The scales of NAME are in NAME.scale.
 */
export type QuantisedWeights = Part<{ shapes: Record<string, Shape> }>;

export function quantise(weights: Weights): QuantisedWeights {
  const { config, arrays }: QuantisedWeights = { config: { shapes: {} }, arrays: {} };
  for (const [name, weight] of weights) {
    const { kind, rows, columns, values } = weight;
    config.shapes[name] = { kind, rows, columns };
    if (kind === 'bias') {
      arrays[name] = values.slice();
      continue;
    }
    const scales = kind === 'table' ? tableScale(values) : columnScales(weight);
    const integers = kind === 'table' ? new Int8Array(values.length) : new Int16Array(values.length);
    for (let at = 0; at < values.length; at++) integers[at] = Math.round(values[at] / scales[at % scales.length]);
    arrays[name] = integers;
    arrays[`${name}.scale`] = scales;
  }
  return { config, arrays };
}

export function dequantise({ config, arrays }: QuantisedWeights): Weights {
  return new Map(Object.entries(config.shapes).map(([name, shape]) => {
    const values = new Float32Array(arrays[name]);
    const scales = arrays[`${name}.scale`] ?? [1];
    for (let at = 0; at < values.length; at++) values[at] *= scales[at % scales.length];
    return [name, { ...shape, values }];
  }));
}

function tableScale(values: Float32Array): Float32Array {
  let largest = 1 / ONE;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at]));
  return Float32Array.of(Math.ceil((largest * ONE) / 127) / ONE);
}

function columnScales({ rows, columns, values }: Weight): Float32Array {
  return Float32Array.from({ length: columns }, (_, column) => {
    let sum = 0;
    let largest = 1e-6;
    for (let row = 0; row < rows; row++) {
      sum += Math.abs(values[row * columns + column]);
      largest = Math.max(largest, Math.abs(values[row * columns + column]));
    }
    // Rounding can add a half to each weight.
    return Math.max(sum / (COLUMN_LIMIT - rows), largest / 32000);
  });
}
