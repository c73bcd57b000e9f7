import type { GradSaveFunc, Tensor } from '@tensorflow/tfjs-core';
import { GATES, runsOf, type Layers, type Lookup, type Matrix, type Ranges, type RecurrentShape, type Scores } from '../layers.js';
import type { Shape, Weights } from '../weights.js';
import type { Backend, Tf } from './backend.js';
import { gatherRows, recur } from './recurrent.js';

/** Where the layers get their weights, and leave what is read. Training supplies one that records gradients. */
export interface WeightSource {
  weight(name: string, shape: Shape, gates: number): Tensor;
  embed(lookups: Lookup[]): Tensor;
  gradientFor(output: Tensor): Float32Array;
}

interface Held extends Matrix {
  tensor: Tensor;
}

const held = (tensor: Tensor): Held => ({ rows: tensor.shape[0], width: tensor.shape[1]!, tensor });
const tensorOf = (x: Matrix): Tensor => (x as Held).tensor;

/** Runs float weights on tfjs. */
export class TfjsLayers implements Layers {
  private readonly tf: Tf;

  constructor(private readonly backend: Backend, private readonly source: WeightSource) {
    this.tf = backend.tf;
  }

  embed(lookups: Lookup[]): Matrix {
    return held(this.source.embed(lookups));
  }

  dense(name: string, x: Matrix, width: number): Matrix {
    const [weights, bias] = this.weightsOf(name, x.width, width, 1);
    return held(this.tf.add(this.tf.matMul(tensorOf(x), weights), bias));
  }

  recurrent(name: string, x: Matrix, shape: RecurrentShape): (ranges: Ranges) => Matrix {
    const [weights, bias] = this.weightsOf(name, x.width + shape.units, shape.units, GATES[shape.cell]);
    return (ranges) => held(recur(this.backend, tensorOf(x), weights, bias, shape, ranges));
  }

  concat(parts: Matrix[]): Matrix {
    return held(this.tf.concat(parts.map(tensorOf), 1));
  }

  gather(x: Matrix, rows: ArrayLike<number>): Matrix {
    const picks = new Int32Array(rows);
    if (!picks.includes(-1)) return held(gatherRows(this.tf, tensorOf(x), picks));
    return held(gatherRows(this.tf, this.tf.concat([this.tf.zeros([1, x.width]), tensorOf(x)]), picks.map((row) => row + 1)));
  }

  add(a: Matrix, b: Matrix): Matrix {
    return held(this.tf.add(tensorOf(a), tensorOf(b)));
  }

  multiply(a: Matrix, b: Matrix): Matrix {
    return held(this.tf.mul(tensorOf(a), tensorOf(b)));
  }

  relu(x: Matrix): Matrix {
    const { tf } = this;
    // tfjs's own gradient takes a dozen ops on tfjs-node.
    return held(tf.customGrad((input, save) => {
      const value = tf.relu(input as Tensor);
      (save as GradSaveFunc)([value]);
      return { value, gradFunc: (dy: Tensor, [saved]: Tensor[]) => tf.mul(dy, tf.sign(saved)) };
    })(tensorOf(x)));
  }

  tanh(x: Matrix): Matrix {
    return held(this.tf.tanh(tensorOf(x)));
  }

  maxPool(x: Matrix, ranges: Ranges): Matrix {
    const { tf } = this;
    const values = tensorOf(x).dataSync() as Float32Array;
    const winners = poolWinners(values, x.width, ranges);
    const pooled = new Float32Array(winners.length);
    for (let at = 0; at < winners.length; at++) if (winners[at] >= 0) pooled[at] = values[winners[at]];
    return held(tf.customGrad(() => ({
      value: tf.tensor2d(pooled, [ranges.length / 2, x.width]),
      gradFunc: (dy: Tensor) => {
        const dPooled = dy.dataSync();
        const dx = new Float32Array(values.length);
        for (let at = 0; at < winners.length; at++) if (winners[at] >= 0) dx[winners[at]] += dPooled[at];
        return tf.tensor2d(dx, [x.rows, x.width]);
      },
    }))(tensorOf(x)));
  }

  read(x: Matrix): Scores {
    const tensor = tensorOf(x);
    return { values: tensor.dataSync() as Float32Array, stride: x.width, gradient: this.source.gradientFor(tensor) };
  }

  readPairs(a: Matrix, b: Matrix, ranges: Ranges): Scores {
    const { tf } = this;
    const { runs, rows } = runsOf(ranges);
    const longest = runs[0].length;
    const padded = new Int32Array(runs.length * longest);
    const placeOfRow = new Int32Array(rows);
    runs.forEach(({ from, length }, index) => {
      for (let position = 0; position < length; position++) {
        padded[index * longest + position] = from + position;
        placeOfRow[from + position] = index * longest + position;
      }
    });
    const [left, right] = [a, b].map((x) => tf.reshape(gatherRows(tf, tensorOf(x), padded), [runs.length, longest, x.width]));
    return this.read(held(gatherRows(tf, tf.reshape(tf.matMul(left, right, false, true), [-1, longest]), placeOfRow)));
  }

  scope<Result>(work: () => Result): Result {
    let result!: Result;
    this.tf.tidy(() => void (result = work()));
    return result;
  }

  private weightsOf(name: string, inputs: number, units: number, gates: number): [Tensor, Tensor] {
    const columns = units * gates;
    return [
      this.source.weight(name, { kind: 'matrix', rows: inputs, columns }, gates),
      this.source.weight(`${name}.bias`, { kind: 'bias', rows: 1, columns }, gates),
    ];
  }
}

/** For each range and column, the index in `values` of its maximum, or -1. */
function poolWinners(values: Float32Array, width: number, ranges: Ranges): Int32Array {
  // A range's maximum is the end of the chain of ever greater values from its first row, which is short.
  const nextGreater = new Int32Array(values.length);
  for (let at = values.length - 1; at >= 0; at--) {
    let next = at + width;
    while (next < values.length && values[next] <= values[at]) next = nextGreater[next];
    nextGreater[at] = next;
  }
  const winners = new Int32Array((ranges.length / 2) * width);
  for (let range = 0; range < ranges.length / 2; range++) {
    const end = ranges[2 * range + 1] * width;
    for (let column = 0; column < width; column++) {
      let winner = -1;
      for (let at = ranges[2 * range] * width + column; at < end; at = nextGreater[at]) winner = at;
      winners[range * width + column] = winner;
    }
  }
  return winners;
}

export function weightTensor(tf: Tf, values: Float32Array, { kind, rows, columns }: Shape): Tensor {
  return tf.tensor(values, kind === 'bias' ? [columns] : [rows, columns]);
}

/** Tables stay outside tfjs, whose gradient of a lookup would be as large as the table. */
export function lookUp(weights: Weights, lookups: Lookup[]): { values: Float32Array; shape: [number, number] } {
  const rows = lookups[0].ids.length;
  const width = lookups.reduce((sum, { table }) => sum + weights.get(table)!.columns, 0);
  const values = new Float32Array(rows * width);
  let offset = 0;
  for (const { table, ids } of lookups) {
    const { columns, values: source } = weights.get(table)!;
    for (let row = 0; row < rows; row++) {
      const [from, to] = [ids[row] * columns, row * width + offset];
      for (let column = 0; column < columns; column++) values[to + column] = source[from + column];
    }
    offset += columns;
  }
  return { values, shape: [rows, width] };
}

export function fixedWeights({ tf }: Backend, weights: Weights): WeightSource {
  return {
    weight: (name, shape) => weightTensor(tf, weights.get(name)!.values, shape),
    embed(lookups) {
      const { values, shape } = lookUp(weights, lookups);
      return tf.tensor2d(values, shape);
    },
    gradientFor: () => new Float32Array(0),
  };
}
