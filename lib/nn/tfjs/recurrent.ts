import type { Tensor } from '@tensorflow/tfjs-core';
import { runsOf, type Ranges, type RecurrentShape, type Run } from '../layers.js';
import type { Backend, Tf } from './backend.js';

/** tfjs's own gradient of `gather` needs a kernel that its WASM backend lacks. */
export function gatherRows(tf: Tf, x: Tensor, rows: Int32Array): Tensor {
  const { shape } = x;
  return tf.customGrad((input) => ({
    value: tf.gather(input as Tensor, tf.tensor1d(rows, 'int32')),
    gradFunc: (dy: Tensor) => tf.scatterND(tf.tensor2d(rows, [rows.length, 1], 'int32'), dy, shape),
  }))(x);
}

/** Runs a cell over ranges of the rows of `x`. Runs of like length are padded at their ends and advance together. */
export function recur(backend: Backend, x: Tensor, weights: Tensor, bias: Tensor, shape: RecurrentShape, ranges: Ranges): Tensor {
  const { tf } = backend;
  const { runs, rows } = runsOf(ranges);
  const placeOfState = new Int32Array(rows);
  let placed = 0;
  const states = groupsOf(runs).map((group) => {
    const steps = group[0].length;
    const inputRows = new Int32Array(steps * group.length);
    group.forEach(({ from, length, out }, lane) => {
      for (let step = 0; step < length; step++) {
        const position = shape.backward ? length - 1 - step : step;
        inputRows[step * group.length + lane] = from + position;
        placeOfState[out + position] = placed + step * group.length + lane;
      }
    });
    placed += inputRows.length;
    const inputs = gatherRows(tf, x, inputRows);
    if (shape.cell !== 'lstm' || !backend.fusedLstm) return stepByStep(tf, inputs, steps, weights, bias, shape);
    return tf.reshape(backend.fusedLstm(tf.reshape(inputs, [steps, group.length, -1]), weights, bias), [-1, shape.units]);
  });
  return gatherRows(tf, states.length === 1 ? states[0] : tf.concat(states), placeOfState);
}

function groupsOf(runs: Run[]): Run[][] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const group = groups.at(-1);
    if (group && run.length * 2 > group[0].length) group.push(run);
    else groups.push([run]);
  }
  return groups;
}

/** inputs: [steps × sequences, width], a step at a time. */
function stepByStep(tf: Tf, inputs: Tensor, steps: number, weights: Tensor, bias: Tensor, { units, cell }: RecurrentShape): Tensor {
  const [inputWeights, stateWeights] = tf.split(weights, [inputs.shape[1]!, units]);
  let state: Tensor = tf.zeros([inputs.shape[0] / steps, units]);
  let memory = state;
  const allProjected = tf.add(tf.matMul(inputs, inputWeights), bias);
  // tfjs has no gradient for a split into one piece.
  return tf.concat((steps > 1 ? tf.split(allProjected, steps) : [allProjected]).map((projected) => {
    const sums = tf.add(projected, tf.matMul(state, stateWeights));
    if (cell === 'elman') return (state = tf.sigmoid(sums));
    const [input, forget, candidate, output] = tf.split(sums, 4, 1);
    memory = tf.add(tf.mul(tf.sigmoid(forget), memory), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
    return (state = tf.mul(tf.sigmoid(output), tf.tanh(memory)));
  }));
}
