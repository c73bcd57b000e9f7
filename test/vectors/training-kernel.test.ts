import { describe, expect, it } from 'vitest';
import { kernelModule } from '../../lib/package-files.js';
import { layOut } from '../../lib/vectors/memory.js';
import { randomVectors } from './helpers.js';

// With a window of 1, and every negative the last word, the kernel draws nothing that matters, so a plain twin can follow it.
const [WORDS, DIM, NEGATIVES, RATE] = [6, 20, 2, 0.001];
const LINE = [0, 1, 2, 0, 3, 5, 4];

function plainChanges(inputs, outputs, skipGram) {
  const changes = [inputs, outputs].map((values) => new Float64Array(values.length));
  LINE.forEach((centre, at) => {
    const context = [LINE[at - 1], LINE[at + 1]].filter((word) => word !== undefined);
    for (const words of skipGram ? context.map((word) => [word]) : [context]) {
      const hidden = Array.from({ length: DIM }, (_, cell) => words.reduce((sum, word) => sum + inputs[word * DIM + cell], 0) / words.length);
      for (const target of [centre, ...Array(centre === WORDS - 1 ? 0 : NEGATIVES).fill(WORDS - 1)]) {
        const score = hidden.reduce((sum, value, cell) => sum + value * outputs[target * DIM + cell], 0);
        const slope = RATE * (Number(target === centre) - 1 / (1 + Math.exp(-score)));
        hidden.forEach((value, cell) => {
          changes[1][target * DIM + cell] += slope * value;
          for (const word of words) changes[0][word * DIM + cell] += slope * outputs[target * DIM + cell];
        });
      }
    }
  });
  return changes;
}

describe('the training kernel', () => {
  it.each([false, true])('makes the updates of plain word2vec (skip-gram: %s)', (skipGram) => {
    const { memory, at } = layOut({ inputs: 4 * WORDS * DIM, outputs: 4 * WORDS * DIM, types: 64, aliases: 64, tokens: 64, scratch: 4096 }, true);
    const before = [1, 2].map((seed) => randomVectors(WORDS, DIM, seed).values);
    const rows = [at.inputs, at.outputs].map((address) => new Float32Array(memory.buffer, address, WORDS * DIM));
    rows.forEach((values, side) => values.set(before[side]));
    const integers = new Int32Array(memory.buffer);
    integers[at.types / 4] = -1;
    for (let word = 0; word < WORDS; word++) {
      integers.set([word, -1], at.types / 4 + 2 * (word + 1));
      integers.set([0, WORDS - 1], at.aliases / 4 + 2 * word);
    }
    integers.set(LINE.map((word) => word + 1), at.tokens / 4);

    const kernel = new WebAssembly.Instance(kernelModule('vectors-train'), { env: { memory } }).exports;
    kernel.setUp(at.inputs, at.outputs, at.types, at.aliases, at.scratch, WORDS, 4 * DIM, 1, NEGATIVES);
    kernel.train(at.tokens, LINE.length, skipGram, RATE, RATE, 1);
    plainChanges(...before, skipGram).forEach((changes, side) => changes.forEach((change, cell) => {
      expect((rows[side][cell] - before[side][cell]) / RATE).toBeCloseTo(change / RATE, 0.7);
    }));
  });
});
