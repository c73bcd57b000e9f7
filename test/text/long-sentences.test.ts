import { expect, test } from 'vitest';
import { formsOf, type Sentence } from '../../lib/record.js';
import { cutLongSentence } from '../../lib/text/long-sentences.js';
import { sentenceOf } from '../sentence.js';

const lineOf = (length: number, marks: Record<number, string> = {}) => sentenceOf(Array.from({ length }, (_, word) => marks[word] ?? '词'));
const lengthsOf = (sentence: Sentence) => cutLongSentence(sentence).map((piece) => piece.starts.length);

test('200 words are left alone', () => {
  expect(cutLongSentence(lineOf(200))).toEqual([lineOf(200)]);
});

test('the strongest mark wins, then the latest', () => {
  expect(lengthsOf(lineOf(260, { 79: '；', 149: '，', 189: '、' }))).toEqual([80, 180]);
  expect(lengthsOf(lineOf(260, { 79: '，', 149: '，', 189: '、' }))).toEqual([150, 110]);
});

test('a closer stays with its mark, and a mark inside brackets counts for less', () => {
  expect(lengthsOf(lineOf(260, { 99: '！', 100: '”', 149: '，' }))).toEqual([101, 159]);
  expect(lengthsOf(lineOf(260, { 99: '，', 140: '（', 149: '；', 160: '）' }))).toEqual([100, 160]);
});

test('with no marks the pieces are full, but leave no scrap', () => {
  expect(lengthsOf(lineOf(405))).toEqual([200, 185, 20]);
});

test('pieces are flagged, and keep their place, tags and spans', () => {
  const sentence: Sentence = { ...lineOf(230, { 99: '，', 149: '；' }), start: 7, coordinations: [[3, 6], [140, 160]] };
  sentence.xpos = sentence.starts.map(String);
  const pieces = cutLongSentence(sentence);
  expect(pieces.map(({ start, cut, coordinations }) => [start, cut, coordinations])).toEqual([[7, true, [[3, 6]]], [107, true, [[40, 60]]]]);
  expect(pieces.flatMap(formsOf)).toEqual(formsOf(sentence));
  expect(pieces.flatMap((piece) => piece.xpos)).toEqual(sentence.xpos);
});

test('pieces keep their CoNLL columns', () => {
  const sentence = lineOf(230, { 99: '，' });
  sentence.conll = { format: 'conllu', comments: ['# text = 词', '# note'], rows: sentence.starts.map((word) => `${word + 1}\t词\tlemma${word}`) };
  const [first, second] = cutLongSentence(sentence);
  expect([first.conll!.comments, first.conll!.rows.length, second.conll!.rows[0]]).toEqual([['# note'], 100, '1\t词\tlemma100']);
});

test('a sentence with a multiword token is not cut', () => {
  const sentence = lineOf(230, { 99: '，' });
  sentence.conll = { format: 'conllu', comments: [], rows: ['1-2\t词词', ...sentence.starts.map((word) => `${word + 1}\t词`)] };
  expect(lengthsOf(sentence)).toEqual([230]);
});

test('a sentence with heads is not cut', () => {
  expect(lengthsOf({ ...lineOf(230), heads: Array.from({ length: 230 }, (_, word) => word) })).toEqual([230]);
});
