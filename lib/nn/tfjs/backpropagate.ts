import type { Tensor } from '@tensorflow/tfjs-core';
import type { Random } from '../../random.js';
import type { Layers, Lookup } from '../layers.js';
import type { Parameters } from '../parameters.js';
import type { Backend } from './backend.js';
import { lookUp, TfjsLayers, weightTensor, type WeightSource } from './tfjs-layers.js';

/**
 * Runs `learn`, which reads scores from a network, adds its loss's derivatives to their `gradient` arrays and
 * returns the loss. tfjs then carries those derivatives back into the parameters' own `gradient` arrays.
 * `dropout` is the share of embedding values that are zeroed.
 */
export function backpropagate(
  backend: Backend, parameters: Parameters, learn: (layers: Layers) => number, dropout: number, random: Random,
): number {
  const { tf } = backend;
  let loss = 0;
  // tfjs wants its variables named ahead of time. Every weight hangs from one scalar instead, so it can appear midway.
  const differentiate = tf.grad((anchor: Tensor) => {
    const leaf = (make: () => Tensor, take: (gradient: Float32Array) => void): Tensor => tf.customGrad(() => ({
      value: make(),
      gradFunc(dy: Tensor) {
        take(dy.dataSync() as Float32Array);
        return tf.scalar(0);
      },
    }))(anchor);
    const outputs: { tensor: Tensor; gradient: Float32Array }[] = [];
    const source: WeightSource = {
      weight(name, shape, gates) {
        const { values, gradient } = parameters.obtain(name, shape, gates);
        return leaf(() => weightTensor(tf, values, shape), (dy) => {
          for (let at = 0; at < dy.length; at++) gradient[at] += dy[at];
        });
      },
      embed(lookups) {
        const { values, shape } = lookUp(parameters, lookups);
        const drop = dropper(values.length, dropout, random);
        return leaf(() => tf.tensor2d(drop(values), shape), (dy) => addToTables(parameters, lookups, drop(dy.slice()), shape[1]));
      },
      gradientFor(tensor) {
        outputs.push({ tensor, gradient: new Float32Array(tensor.size) });
        return outputs[outputs.length - 1].gradient;
      },
    };
    loss = learn(new TfjsLayers(backend, source));
    return tf.customGrad(() => ({
      value: tf.scalar(loss),
      gradFunc: () => outputs.map(({ tensor, gradient }) => tf.tensor(gradient, tensor.shape)),
    }))(...outputs.map(({ tensor }) => tensor));
  });
  tf.tidy(() => void differentiate(tf.scalar(0)));
  return loss;
}

/** Returns a function that zeroes the same random entries of any array, and scales up the rest. */
function dropper(length: number, dropout: number, random: Random): (values: Float32Array) => Float32Array {
  const dropped: number[] = [];
  // Geometric steps cost one random number for each dropped entry, not for each entry.
  const skip = (): number => Math.floor(Math.log(1 - random()) / Math.log(1 - dropout));
  if (dropout > 0) for (let at = skip(); at < length; at += 1 + skip()) dropped.push(at);
  const scale = 1 / (1 - dropout);
  return (values) => {
    for (let at = 0; at < length; at++) values[at] *= scale;
    for (const at of dropped) values[at] = 0;
    return values;
  };
}

function addToTables(parameters: Parameters, lookups: Lookup[], dy: Float32Array, width: number): void {
  let offset = 0;
  for (const { table, ids } of lookups) {
    const { columns, gradient, touched } = parameters.get(table)!;
    for (let row = 0; row < ids.length; row++) {
      const [from, to] = [row * width + offset, ids[row] * columns];
      for (let column = 0; column < columns; column++) gradient[to + column] += dy[from + column];
      touched.add(ids[row]);
    }
    offset += columns;
  }
}
