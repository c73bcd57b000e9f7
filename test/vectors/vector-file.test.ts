import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatDecimals, parseDecimals } from '../../lib/vectors/decimals.js';
import { readVectors, writeVectors } from '../../lib/vectors/index.js';
import { randomVectors, scratchFiles } from './helpers.js';

const file = scratchFiles();
const TWO = { words: ['山', '\u3000'], dim: 2, values: Float32Array.of(1, -0.5, 0.025, 30) };
const entry = (word, ...values) => Buffer.concat([Buffer.from(`${word} `), Buffer.from(Float32Array.from(values).buffer)]);
const binary = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

describe('vector files', () => {
  it("are written in word2vec's two formats", async () => {
    await Promise.all([writeVectors(file('two.txt'), TWO), writeVectors(file('two.bin'), TWO)]);
    expect(readFileSync(file('two.txt'), 'utf8')).toBe('2 2\n山 1.000000 -0.500000\n\u3000 0.025000 30.000000\n');
    expect(readFileSync(file('two.bin'))).toEqual(binary('2 2\n', entry('山', 1, -0.5), '\n', entry('\u3000', 0.025, 30), '\n'));
  });

  it.each(['v.txt', 'v.txt.gz', 'v.bin', 'v.bin.gz'])('come back from %s', async (name) => {
    const vectors = randomVectors(1200, 5, 1);
    await writeVectors(file(name), vectors);
    const read = await readVectors(file(name));
    expect([read.words, read.dim, read.values.length]).toEqual([vectors.words, 5, 6000]);
    expect(Math.max(...read.values.map((value, at) => Math.abs(value - vectors.values[at])))).toBeLessThanOrEqual(name.includes('bin') ? 0 : 6e-7);
  });

  it.each([
    ['untidy.txt', '\ufeff2 2 \r\n山 1 -.5 \r\n\r\n\u3000\t2.5e-02  +30.\r\n\r\n'],
    ['headless.txt', '山 1.0 -0.5\n\u3000 0.025 30'],
    ['repeated.txt', '3 2\n山 1 -0.5\n山 7 7\n\u3000 0.025 30\n'],
    ['gensim.bin', binary('2 2\n', entry('山', 1, -0.5), entry('\u3000', 0.025, 30))],
  ])('are read from %s', async (name, content) => expect(await readVectors(file(name, content))).toEqual(TWO));

  it.each([
    ['short.txt', '2 2\n山 1 2\n水 1\n', /line 3: there are 1 values where 2/],
    ['word.txt', '2 2\n山 1 0x2\n', /line 2: "0x2" is not a number/],
    ['nan.txt', '1 2\n山 1 nan\n', /line 2: "nan"/],
    ['huge.txt', '1 2\n山 1 1e99\n', /line 2: .*not finite/],
    ['few.txt', '99999999999 2\n山 1 2\n', /line 2: the file ends after 1 of/],
    ['many.txt', '1 2\n山 1 2\n水 1 2\n', /line 3: the header promises only 1/],
    ['empty.txt', '', /line 1: there are no vectors/],
    ['binary.txt', binary('1 2\n', entry('山', 1, -0.5)), /line 2: .*\.bin/],
    ['cut.bin', binary('2 2\n', entry('山', 1, 2), entry('水', 1)), /line 3: the file ends inside/],
    ['header.bin', '山 1 2\n', /line 1: a binary file begins/],
    ['text.bin', '2 2\n山 0.1 0.25\n水 0.1 0.25\n', /line 2: .*text/],
  ])('refuse %s', (name, content, message) => expect(readVectors(file(name, content))).rejects.toThrow(message));

  it('refuse to write a word with a space', () => expect(writeVectors(file('x.txt'), { ...TWO, words: ['a b', 'c'] })).rejects.toThrow(/"a b"/));
});

describe('decimals', () => {
  it('agree with the built-in conversions', () => {
    fc.assert(fc.property(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -2e9, max: 2e9 }), (any, millionths) => {
      for (const value of [any, Math.fround(millionths / 1e6)]) {
        expect(Math.abs(Number(formatDecimals(Float32Array.of(value)).toString()) - value)).toBeLessThanOrEqual(5.01e-7);
        expect(Math.fround(parseDecimals(`w ${value}`, 1)[0]) + 0).toBe(value + 0);
      }
    }), { seed: 2, numRuns: 500 });
  });
});
