import { describe, expect, test } from 'vitest';
import { encode, windowed } from '../../lib/nn/blocks.js';
import { loadLayers } from '../../lib/nn/engine.js';
import { KeyTable } from '../../lib/nn/key-table.js';
import { rangesOf } from '../../lib/nn/layers.js';
import { hingeLoss, softmaxLoss } from '../../lib/nn/losses.js';
import { Parameters } from '../../lib/nn/parameters.js';
import { loadBackend } from '../../lib/nn/tfjs/backend.js';
import { backpropagate } from '../../lib/nn/tfjs/backpropagate.js';
import { quantise } from '../../lib/nn/weights.js';
import { seededRandom } from '../../lib/random.js';
import { expectGradient, randomFloats } from './numeric.js';

const backend = await loadBackend();

/** Uses every layer, at widths that are not multiples of a vector. `sequences` are lists of ids. */
function network(layers, sequences, activate = 'relu') {
  const ranges = rangesOf(sequences.map((ids) => ids.length));
  const ids = Int32Array.from(sequences.flat());
  const embedded = layers.embed([{ table: 'small', ids: ids.map((id) => id * 301) }, { table: 'big', ids: ids.map((id) => id * 900) }]);
  const states = encode(layers, embedded, ranges, { units: [5, 9], cell: 'lstm', bidirectional: true });
  const elman = layers.recurrent('elman', windowed(layers, embedded, ranges, 1), { units: 11, cell: 'elman', backward: true })(ranges);
  const [a, b] = [layers.dense('a', states, 11), layers.tanh(layers.dense('b', embedded, 11))];
  const mixed = layers.add(layers[activate](a), layers.multiply(b, elman));
  const suffixes = sequences.flatMap((sequence, index) => sequence.flatMap((_, at) => [ranges[2 * index] + at + 1, ranges[2 * index + 1]]));
  const out = layers.read(layers.dense('out', layers.concat([mixed, layers.maxPool(b, suffixes)]), 3));
  const pairs = layers.readPairs(a, b, ranges);
  const cells = sequences.flatMap((sequence, index) => sequence.flatMap((_, at) => {
    const row = ranges[2 * index] + at;
    return [...[0, 1, 2].map((column) => [out, row * out.stride + column]), ...sequence.map((__, other) => [pairs, row * pairs.stride + other])];
  }));
  return { cells, values: cells.map(([scores, at]) => scores.values[at]) };
}

const SEQUENCES = [[1, 2, 3], [4], [5, 6, 7, 8, 9, 1, 2], [3, 9], [8, 7, 6], [2, 4, 6, 8]];

function freshParameters() {
  const parameters = new Parameters(3, 1);
  parameters.obtain('small', { kind: 'table', rows: 3000, columns: 6 });
  parameters.obtain('big', { kind: 'table', rows: 9000, columns: 13 });
  backpropagate(backend, parameters, (layers) => network(layers, SEQUENCES).values[0], 0, seededRandom(1));
  return parameters;
}

describe('the engines', () => {
  const weights = quantise(freshParameters());

  test('the SIMD kernels agree with tfjs on every layer', async () => {
    const [wasm, tfjs] = await Promise.all(['wasm', 'tfjs'].map((engine) => loadLayers(engine, weights)));
    const [fixed, float] = [wasm, tfjs].map((layers) => layers.scope(() => network(layers, SEQUENCES).values));
    expect(Math.max(...float.map(Math.abs))).toBeGreaterThan(0.3);
    expect(Math.max(...fixed.map((value, at) => Math.abs(value - float[at])))).toBeLessThan(0.01);
  });

  test('a batch gives the very same numbers as its sequences alone', async () => {
    const layers = await loadLayers('wasm', weights);
    const run = (sequences) => layers.scope(() => network(layers, sequences).values);
    expect(run(SEQUENCES)).toEqual(SEQUENCES.flatMap((sequence) => run([sequence])));
  });

  test('the largest inputs saturate a product, and never wrap it around', async () => {
    const layers = await loadLayers('wasm', quantise(new Map([
      ['table', { kind: 'table', rows: 9000, columns: 400, values: new Float32Array(9000 * 400).fill(63) }],
      ['sum', { kind: 'matrix', rows: 400, columns: 2, values: Float32Array.from({ length: 800 }, (_, at) => (at % 2 ? -0.1 : 0.1)) }],
      ['sum.bias', { kind: 'bias', rows: 1, columns: 2, values: new Float32Array(2) }],
    ])));
    const { values } = layers.read(layers.dense('sum', layers.embed([{ table: 'table', ids: Int32Array.of(1) }]), 2));
    expect([Math.round(values[0]), Math.round(values[1])]).toEqual([64, -64]);
  });

  test.runIf(process.env.ZHPIPE_TFJS === 'node')('tfjs-node is the backend when the run asks for it', () => {
    expect(backend.fusedLstm).toBeDefined();
  });
});

test('gradients reach every weight, and agree with finite differences', () => {
  const parameters = freshParameters();
  const loss = () => backpropagate(backend, parameters, (layers) => {
    const random = seededRandom(5);
    return network(layers, SEQUENCES.slice(0, 2), 'tanh').cells.reduce((sum, [scores, at]) => {
      scores.gradient[at] = random() - 0.5;
      return sum + scores.gradient[at] * scores.values[at];
    }, 0);
  }, 0, seededRandom(1));
  loss();
  const gradients = [...parameters.values()].map(({ gradient }) => gradient.slice());
  [...parameters].forEach(([name, { values }], index) => {
    expect(gradients[index].some((slope) => slope !== 0), name).toBe(true);
    const [from, to] = { big: [900 * 13, 901 * 13], small: [301 * 6, 302 * 6] }[name] ?? [0, values.length];
    const options = { step: 2e-3, tolerance: 5e-3, every: Math.ceil((to - from) / 5) };
    expectGradient(values.subarray(from, to), gradients[index].subarray(from, to), loss, options);
  });
});

test.each([['softmax', softmaxLoss], ['hinge', hingeLoss]])('the %s loss has the gradient of its value', (_, lossOf) => {
  const scores = { values: randomFloats(9, seededRandom(2)), gradient: new Float32Array(9) };
  lossOf(scores, 2, 6, 3);
  expectGradient(scores.values, scores.gradient, () => lossOf(scores, 2, 6, 3));
});

test('a key table finds each of its keys, and no other', () => {
  for (const size of [0, 1, 2, 3, 1000]) {
    const keys = Int32Array.from({ length: size }, (_, index) => Math.imul(index, 0x10001234 + 1));
    const table = new KeyTable(keys);
    expect([...keys].map((key) => table.get(key))).toEqual([...keys].map((_, index) => index + 1));
    expect(table.get(7)).toBe(0);
  }
});
