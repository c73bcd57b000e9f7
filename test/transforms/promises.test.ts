// The three promises: text is kept; a sentence's result is its own; order is kept and trees are well formed.
import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  analyse,
  annotate,
  binarySplit,
  dependencyAttach,
  readText,
  segment,
  tagCoordination,
  toObjects,
  writeWords,
  type AnalysedSentence,
} from '../../index.js';
import { fixture, scratch } from '../command.js';
import { chunked, collect, textOf } from './streams.js';

const NEWS_LINES = fixture('news.txt').split('\n').filter(Boolean);
const PIECES = [
  '我们',
  '研究',
  '和',
  '、',
  '，',
  '。',
  '！？',
  '“',
  '”',
  '（',
  '……',
  '學習',
  '２０２４年',
  '3.5%',
  'iPhone',
  'a@b.cn',
  'https://a.cn/?q=1',
  '𠀀',
  '👩‍👧',
  'e\u0301',
  'ﬁ',
  '㈱',
  '\u200b',
  '\ufeff',
  '\0',
  '/',
  '_',
  '{',
  ']',
  '\\',
  '#',
  ' ',
  '\t',
  '\u3000',
  '\u00a0',
  '\u0085',
  '\u2028',
];
const line = fc
  .array(
    fc.oneof(
      fc.constantFrom(...PIECES),
      fc.constantFrom(...NEWS_LINES).map((text) => text.slice(0, 12)),
    ),
    { maxLength: 25 },
  )
  .map((pieces) => pieces.join(''));
const lines = fc.array(line, { maxLength: 12 });
const sizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 4 });
const LONG_LINES = ['没有标点的长句子'.repeat(90), '城市和乡村、工厂和学校，'.repeat(60)];

const withoutSpaces = (text: string) => text.replace(/\p{White_Space}/gu, '');
// With a BOM in front, a line's own U+FEFF is text.
const fileOf = (texts: string[]) => Buffer.from(`\ufeff${texts.map((text) => `${text}\n`).join('')}`);
const analyseFile = (texts: string[], chunkSizes: number[], options) =>
  collect(
    chunked(fileOf(texts), chunkSizes),
    readText(),
    segment(options),
    tagCoordination(),
    binarySplit(),
    dependencyAttach(),
    toObjects(),
  );

function expectTextKept({ text, sentences }) {
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  expect(withoutSpaces(tokens.map((token) => token.form).join(''))).toBe(withoutSpaces(text));
  expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual(tokens.map((token) => token.form));
  expect(tokens.every(({ form }) => form.isWellFormed() && withoutSpaces(form) !== '')).toBe(true);
  expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(sentences.map((sentence) => sentence.text));
}

function expectWellFormed({ tokens, huffman, coordinations }: AnalysedSentence) {
  expect(tokens.length).toBeLessThanOrEqual(200);
  expect(tokens.every(({ xpos, upos, deprel, head }) => xpos && upos && deprel && (deprel === 'root') === (head === 0))).toBe(
    true,
  );
  expect(tokens.filter((token) => token.head === 0)).toHaveLength(1);
  const reachesRoot = (word: number, steps = 0) =>
    word === 0 || (steps < tokens.length && reachesRoot(tokens[word - 1].head, steps + 1));
  expect(tokens.every((_, word) => reachesRoot(word + 1))).toBe(true);

  const constituents = [];
  const walk = (code: bigint, first: number, pastLast: number) => {
    constituents.push([first, pastLast]);
    if (pastLast - first === 1) return;
    const gap = huffman.indexOf(String(code));
    expect(gap >= first && gap < pastLast - 1).toBe(true);
    walk(2n * code, first, gap + 1);
    walk(2n * code + 1n, gap + 1, pastLast);
  };
  expect(huffman).toHaveLength(tokens.length - 1);
  walk(1n, 0, tokens.length);
  expect(constituents).toEqual(expect.arrayContaining(coordinations));
}

describe.each([{ model: 'news' }, { model: 'news', fast: true }])('with %o', (options) => {
  it('text and order are kept and every tree is well formed, however the bytes are chunked', async () => {
    await fc.assert(
      fc.asyncProperty(lines, sizes, async (texts, chunkSizes) => {
        const results = await analyseFile(texts, chunkSizes, options);
        expect(results.map((result) => result.text)).toEqual(texts);
        results.forEach(expectTextKept);
        results.flatMap((result) => result.sentences).forEach(expectWellFormed);
      }),
      { seed: 5, numRuns: 30, examples: [[LONG_LINES, [7]]] },
    );
  });

  it('a line gets the same result alone as among others', async () => {
    await fc.assert(
      fc.asyncProperty(lines, sizes, async (texts, chunkSizes) => {
        const alone = await Promise.all(texts.map((text) => analyse(text, options)));
        expect(await analyseFile(texts, chunkSizes, options)).toEqual(alone);
      }),
      { seed: 6, numRuns: 20, examples: [[[...NEWS_LINES, ...LONG_LINES], [2 ** 16]]] },
    );
  });

  it('a sentence gets the same result alone as in its paragraph', async () => {
    const analysisOf = ({ tokens, huffman, coordinations }) => [
      tokens.map((token) => ({ ...token, start: 0, end: 0 })),
      huffman,
      coordinations,
    ];
    const { sentences } = await analyse(NEWS_LINES.join(''), options);
    expect(sentences.length).toBeGreaterThan(10);
    for (const sentence of sentences) {
      expect((await analyse(sentence.text, { ...options, sentencePerLine: true })).sentences.map(analysisOf)).toEqual([
        analysisOf(sentence),
      ]);
    }
  });

  it('the short cut from text to words gives what the records give', async () => {
    const file = fileOf([...fc.sample(line, { seed: 7, numRuns: 300 }), ...LONG_LINES]);
    const { zhpipe, path } = scratch({ 'dict.txt': '研究 和\n' });
    const { stdout } = zhpipe(`-t words --dict dict.txt${options.fast ? ' --fast' : ''}`, file);
    const segmenter = () => segment({ ...options, dict: path('dict.txt') });
    const byRecords = await textOf([file], readText(), segmenter(), new PassThrough({ objectMode: true }), writeWords());
    expect(stdout).toBe(byRecords);
    expect(await textOf([file], readText(), segmenter(), writeWords())).toBe(byRecords);
    expect(await textOf([file], readText(), annotate({ ...options, dict: path('dict.txt'), workers: 2 }), writeWords())).toBe(byRecords);
  });
});

it('the number of workers does not change a byte', () => {
  const texts = Array.from({ length: 1200 }, (_, index) => `${index}号${NEWS_LINES[index % NEWS_LINES.length]}`);
  const { zhpipe, read } = scratch({ 'in.txt': fileOf(texts) });
  for (const workers of [1, 3])
    expect(zhpipe(`in.txt --workers ${workers} -o ${workers}.jsonl -o ${workers}.conllu`).stderr).toBe('');
  expect(
    read('1.jsonl')
      .trimEnd()
      .split('\n')
      .map((json) => JSON.parse(json).text),
  ).toEqual(texts);
  expect([read('3.jsonl') === read('1.jsonl'), read('3.conllu') === read('1.conllu')]).toEqual([true, true]);
});
