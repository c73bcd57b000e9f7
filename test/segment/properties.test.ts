import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeWords } from '../../lib/formats/words.js';
import { formsOf } from '../../lib/record.js';
import { CUT, JOIN, OPEN } from '../../lib/segment/characters.js';
import { segmenterOf } from '../../lib/segment/segmenter.js';
import { charactersOf, wordScore } from '../../lib/segment/training-text.js';
import { WordFinder } from '../../lib/segment/word-finder.js';
import { wordsOfLinesBy } from '../../lib/segment/words-bytes.js';
import { cutsAll, finderOf, joinsAll, pack, recordOf, sentencesOf, wordsOf } from '../text/helpers.js';
import { sentenceOf } from '../sentence.js';

const PIECES = [
  ...'山水说的𠮷。！？?!.，,：:“”"\'‘’（）《》…—-+/@#%_ 　\t\u2028\u200b\u200d\u0301\ufe0f\u20e3aZé1２😀👩🏽🇨🇳',
  'http://', 'www.', '.com', 'Dr', '2020', '山 水',
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const ENTRIES = ['山 水', '水。', '！a', '😀', '1', '“山'];
const finders = [finderOf(cutsAll), finderOf(joinsAll), finderOf(cutsAll, ENTRIES), finderOf(joinsAll, ENTRIES, true), await WordFinder.load(pack, {})];
const runs = { seed: 4, numRuns: 600 };
const withoutSpaces = (text: string) => text.replace(/\p{White_Space}/gu, '');

describe.each(finders.map((finder, number) => ({ finder, number })))('segmenter $number', ({ finder }) => {
  test('words hold every character but white space, at their offsets', () => {
    fc.assert(fc.property(fc.oneof(texts, fc.string({ unit: 'binary' })), (text) => {
      const sentences = sentencesOf(text, finder);
      for (const sentence of sentences) expect(text.startsWith(sentence.text, sentence.start)).toBe(true);
      const words = sentences.flatMap(formsOf);
      expect(withoutSpaces(words.join(''))).toBe(withoutSpaces(text));
      for (const word of words) expect(word).toMatch(/^\P{White_Space}(.*\P{White_Space})?$/su);
    }), runs);
  });

  test('no word ends inside a character as the reader sees it', () => {
    const segmenter = new Intl.Segmenter();
    fc.assert(fc.property(texts, (text) => {
      const boundaries = new Set([...segmenter.segment(text)].map(({ index }) => index));
      for (const { start, starts } of sentencesOf(text, finder)) {
        // After white space a word must begin, and a joiner that joins nothing is a word of its own.
        const inside = starts.map((at) => start + at).filter((at) => !boundaries.has(at) && !/\s/.test(text[at - 1]) && text[at] !== '\u200d');
        expect(inside).toEqual([]);
      }
    }), runs);
  });

  test('a batch gives what its records give alone, and the bytes path gives the same', () => {
    const wordsOfLines = wordsOfLinesBy(finder);
    fc.assert(fc.property(fc.array(texts), (lines) => {
      const records = lines.map(recordOf);
      segmenterOf(finder)(records);
      expect(records.map((record) => record.sentences)).toEqual(lines.map((line) => sentencesOf(line, finder)));
      expect(wordsOfLines(Buffer.from(lines.map((line) => `${line}\n`).join(''))).toString()).toBe(records.map(writeWords).join(''));
    }), { ...runs, numRuns: 150 });
  });
});

test('the bytes path takes many batches, long lines and blank ones', () => {
  const text = `${'山水，\n'.repeat(20_000)}${'\n'.repeat(200_000)}${'山'.repeat(150_000)}\n水\n`;
  const expected = `${'山 水 ，\n'.repeat(20_000)}${'\n'.repeat(200_000)}${'山 '.repeat(149_999)}山\n水\n`;
  expect(wordsOfLinesBy(finders[0])(text).toString() === expected).toBe(true);
});

// A rule that took quadratic time would not finish these.
test.each(['山', 'a', '1', 'a.', '1,', '1-', 'a@', 'a_', '“', '"', '（。', '。”', '！', '.', '😀\u200d', '🇨', '\u0301', ' ', 'http://', 'www.a,'])(
  'a line of nothing but %j is analysed',
  (piece) => {
    const text = piece.repeat(100_000 / piece.length);
    const sentences = sentencesOf(text, finders[2]);
    expect(sentences.flatMap(formsOf).join('') === withoutSpaces(text)).toBe(true);
    expect(sentences.every(({ starts }) => starts.length <= 200)).toBe(true);
  },
);

test('traditional text is cut as simplified text is, and comes out as written', () => {
  const [simplified, traditional] = ['这个问题需要认真讨论。', '這個問題需要認真討論。'].map((text) => wordsOf(text, finders[4]));
  expect(traditional.map((word) => word.length)).toEqual(simplified.map((word) => word.length));
  expect(traditional.join('')).toBe('這個問題需要認真討論。');
});

test('gold sentences are prepared as raw ones are', () => {
  const characters = charactersOf([sentenceOf(['學生', '１２', '名', '。']), sentenceOf(['好'])], pack.fold);
  expect(String.fromCharCode(...characters.codes)).toBe('学生00名。好');
  expect([...characters.gaps]).toEqual([CUT, OPEN, OPEN, JOIN, OPEN, CUT, CUT]);
  expect([...characters.gold]).toEqual([CUT, JOIN, CUT, JOIN, CUT, CUT, CUT]);
  expect(characters.bounds).toEqual([0, 6, 7]);
  cutsAll(characters);
  expect(wordScore(characters)).toBeCloseTo((200 * 4) / (5 + 6));
});
