import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { similarWords, word2vec } from '../../lib/vectors/index.js';
import { TypeCounter } from '../../lib/vectors/type-counter.js';
import { fillAliasTable } from '../../lib/vectors/vocabulary.js';
import { wordFilter } from '../../lib/vectors/word-filter.js';
import { scratchFiles, topicLines, TOPICS } from './helpers.js';

const file = scratchFiles();
const SMALL = { dim: 6, minCount: 1, sample: 0, epochs: 1, workers: 1 };
const spaced = (lines) => lines.map((words) => `${words.join(' ')}\n`).join('');

describe('word2vec', () => {
  it.each([['cbow', 1, 21], ['cbow', 2, 16], ['skipgram', 1, 7], ['skipgram', 2, 32]])(
    'puts the words of a topic together: %s, %i workers, %i dimensions', async (arch, workers, dim) => {
      const vectors = await word2vec(topicLines(10_000), { arch, workers, dim, sample: 0.01 });
      for (const topic of TOPICS) expect(similarWords(vectors, topic[0], 5).map(({ word }) => word).sort()).toEqual(topic.slice(1).sort());
    });

  it('gives the same vectors for the same seed, from any kind of input', async () => {
    const lines = topicLines(300);
    const expected = await word2vec(lines, SMALL);
    const tagged = spaced(lines.map((words) => ['20270101-01-001-001/m', `[${words[0]}/n`, `${words[1]}/n]nt`, ...words.slice(2).map((word) => `${word}/n`)]));
    for (const [input, options] of [
      [Readable.from(lines), {}],
      [file('a.words', spaced(lines)), {}],
      [[file('1.words', spaced(lines.slice(0, 100))), file('2.words.gz', gzipSync(spaced(lines.slice(100))))], {}],
      [file('untidy.txt', `\ufeff${spaced(lines).replaceAll(' ', '\u3000\t').replaceAll('\n', ' \r\n').trimEnd()}`), { from: 'words' }],
      [file('wide.words', Buffer.from(`\ufeff${spaced(lines)}`, 'utf16le')), { encoding: 'utf-16le' }],
      [file('a.tagged', tagged), {}],
    ]) expect(await word2vec(input, { ...SMALL, ...options })).toEqual(expected);
    expect((await word2vec(lines, { ...SMALL, seed: 2 })).values).not.toEqual(expected.values);
  });

  it('orders words by count, and drops rare words, marks and stop words', async () => {
    const path = file('b.tagged', '王/nr 小明/nr 的/u 书/n 。/w\n书/n 是/v 王/nr 小明/nr 的/u 书/n 。/w\n');
    expect((await word2vec(path, { ...SMALL, minCount: 2 })).words).toEqual(['书', '王', '小明', '的', '。']);
    const stopwords = file('stop.txt', '\ufeff的 \r\n\r\n是');
    expect((await word2vec(path, { ...SMALL, dropMarks: true, joinNames: true, stopwords })).words).toEqual(['书', '王小明']);
  });

  it('reads a line of any length, and still names the line of a later fault', async () => {
    const long = '山水 河 '.repeat(900_000);
    let words = 0;
    const vectors = await word2vec(file('long.words', long), { ...SMALL, sample: 1e-6, onProgress: (progress) => (words = progress.words) });
    expect([vectors.words, words]).toEqual([['山水', '河'], 1_800_000]);
    const damaged = file('damaged.words', Buffer.concat([Buffer.from(`${long}\n好\n`), Buffer.of(0xff)]));
    await expect(word2vec(damaged, SMALL)).rejects.toThrow(/damaged.words, line 3: .*--encoding/);
  });

  it('stops at a signal', async () => {
    const controller = new AbortController();
    const options = { epochs: 100_000, workers: 2, signal: controller.signal, onProgress: ({ done }) => done && controller.abort() };
    await expect(word2vec(topicLines(100), options)).rejects.toThrow(/aborted/);
  });

  it.each([
    [[], {}, /no words/],
    [[['山']], {}, /lower --min-count/],
    [[['山']], { dim: 0 }, /dim must be a whole number/],
    [[['山']], { arch: 'glove' }, /cbow, skipgram/],
    [Readable.from([Buffer.from('山')]), {}, /readText/],
    [file('bad.tagged', '山/n\n水\n'), {}, /bad.tagged, line 2: .*word\/tag/],
  ])('refuses case %#', (input, options, message) => expect(word2vec(input, options)).rejects.toThrow(message));
});

describe('the vocabulary', () => {
  it('counts as a Map does', () => {
    fc.assert(fc.property(fc.array(fc.string({ unit: fc.constantFrom(...'山水ab𠀀'), minLength: 1, maxLength: 7 }), { minLength: 3000 }), (words) => {
      const [counter, counts] = [new TypeCounter(), new Map()];
      for (const word of words) {
        counter.add(`<${word}>`, 1, word.length + 1);
        counts.set(word, (counts.get(word) ?? 0) + 1);
      }
      expect(Array.from({ length: counter.size - 1 }, (_, at) => [counter.word(at + 1), counter.counts[at + 1]])).toEqual([...counts]);
    }), { seed: 1, numRuns: 3 });
  });

  it('draws negatives by count to the power of 0.75', () => {
    const table = new Uint32Array(8);
    fillAliasTable(table, [256, 81, 16, 1]);
    const shares = [0, 0, 0, 0];
    for (let word = 0; word < 4; word++) {
      shares[word] += table[2 * word] / 2 ** 32 / 4;
      shares[table[2 * word + 1]] += (1 - table[2 * word] / 2 ** 32) / 4;
    }
    expect(shares).toEqual([0.64, 0.27, 0.08, 0.01].map((share) => expect.closeTo(share, 6)));
  });
});

describe('the word filter', () => {
  const filtered = (rules, line) => {
    const tokens = line.split(' ').map((token) => token.split('/'));
    return wordFilter(rules)(tokens.map(([form]) => form), tokens.map(([, tag]) => tag)).join(' ');
  };

  it('joins each surname to one given name', () => {
    const line = '王/nr 芳/nr 欧阳/nr 小明/nr 约翰/nr 李/nr 明/nr 见/v 张/nr 老师/n 赵/nr 史密斯/nr';
    expect(filtered({ joinNames: true }, line)).toBe('王芳 欧阳小明 约翰 李明 见 张 老师 赵 史密斯');
  });

  it('drops only words that are all marks', () => {
    expect(filtered({ dropMarks: true }, '“ C++ ” 涨 3.5% —— ～ ￥ 〇 ……')).toBe('C++ 涨 3.5% 〇');
  });
});
