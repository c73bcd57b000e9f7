import { expect, it } from 'vitest';
import { fixture, scratch } from '../command.js';

const treebank = fixture('treebank.conllu');

it("scores another tool's file, in another format, as a table and as JSON", () => {
  const { zhpipe } = scratch({ 'gold.txt': '外国/n 学生/n 来/v 了/u\n', 'other.txt': '外 国 学生 来 了\n', 'train.words': '外国 来 了\n' });
  const { system } = JSON.parse(zhpipe('eval gold.txt --system other.txt --known train.words --json').stdout);
  expect(system.figures.words).toEqual({ precision: 60, recall: 75, f1: 200 / 3, gold: 4, system: 5, correct: 3 });
  expect(system.figures.unseenWords).toMatchObject({ gold: 1, recall: 100 });
  expect(zhpipe('eval gold.txt --system -', '外 国 学生 来 了\n').stdout).toMatch(/words +60\.00 +75\.00 +66\.67 +4\n/);
});

it('derives trees and spans from both files', () => {
  const { zhpipe } = scratch({ 'a.conllu': treebank, 'b.conllu': treebank.replace('1\tconj', '1\tappos') });
  const { figures } = JSON.parse(zhpipe('eval a.conllu --system b.conllu --json').stdout).system;
  expect([figures.uas.correct, figures.las.correct, figures.spans.correct, figures.spans.gold]).toEqual([110, 109, 9, 10]);
});

it('runs the pack from raw text, gold words and clauses, and scores what the main job gives', () => {
  const { zhpipe } = scratch({ 'gold.conllu': treebank, 'raw.txt': treebank.match(/(?<=# text = ).*\n/g).join('') });
  const { raw, goldWords, clauses } = JSON.parse(zhpipe('eval gold.conllu --json').stdout);
  zhpipe('raw.txt -o out.jsonl');
  const { unseenWords, ...others } = raw.figures;
  expect(JSON.parse(zhpipe('eval gold.conllu --system out.jsonl --json').stdout).system.figures).toEqual(others);
  expect(unseenWords.gold).toBeLessThan(20);
  expect(raw.withUnseen.sentences + raw.withoutUnseen.sentences).toBe(12);
  expect(goldWords.figures.las).toMatchObject({ gold: 110, system: 110 });
  expect(Object.keys(clauses.figures)).toEqual(['brackets', 'exactTrees']);
});

it('scores only what the gold file annotates', () => {
  const evaluation = JSON.parse(scratch().zhpipe('eval -f words - --json', '我们 是 学生\n').stdout);
  expect(Object.keys(evaluation)).toEqual(['raw']);
  expect(Object.keys(evaluation.raw.figures)).toEqual(['words', 'unseenWords']);
});

it.each([
  ['eval a.words --system b.words', 1, /b\.words, line 3: the system has "看书" where the gold file, at line 2, has "读书"/],
  ['eval empty.words', 1, /empty\.words: there is no sentence/],
  ['eval a.words --system b.words --model ud', 2, /cannot be used with/],
  ['eval a.words -f xml', 2, /Choose from/],
])('refuses %s', (args, status, message) => {
  const result = scratch({ 'a.words': '好\n他 读 书\n', 'b.words': '好\n\n他 看 书\n', 'empty.words': '\n' }).zhpipe(args);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
});
