import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clausesOf } from '../../lib/eval/clauses.js';
import { score } from '../../lib/eval/measures.js';
import { formsOf } from '../../lib/record.js';
import { analysedRecord, conllu, readSentences, SEEDED } from '../formats/helpers.js';

/** Each measure as correct, system and gold counts. */
const countsOf = ({ figures }) => Object.fromEntries(Object.entries(figures).map(([name, { correct, system, gold }]) => [name, [correct, system, gold]]));
const compare = (format, gold, system, options = {}) => score(readSentences(format, gold), readSentences(format, system), options);

it('matches words by their characters, across sentence breaks', () => {
  const scores = compare('tagged', '外国/n 学生/n 来/v 了/u', '外/f 国/n 学生/n\n来/v 了/y');
  expect(countsOf(scores)).toEqual({ words: [3, 5, 4], xpos: [2, 5, 4] });
  expect(scores.figures.words).toMatchObject({ precision: 60, recall: 75, f1: 200 / 3 });
});

it('does not match a like word in another place', () => {
  expect(countsOf(compare('words', '好 好人', '好好 人')).words).toEqual([0, 2, 2]);
});

it('takes _ for a space inside a word', () => {
  const gold = readSentences('conllx', 'New York\tNR\n_\tPU\n好\tVA');
  expect(countsOf(score(gold, readSentences('words', 'New_York _ 好'))).words).toEqual([3, 3, 3]);
});

it('scores arcs without subtypes, with and without punctuation', () => {
  const gold = conllu('昨天 NOUN 3 nmod:tmod|他 PRON 3 nsubj|来 VERB 0 root|。 PUNCT 3 punct');
  const system = conllu('昨天 NOUN 3 nmod|他 PRON 3 punct|来 VERB 0 root|。 PUNCT 2 punct');
  expect(countsOf(compare('conllu', gold, system))).toMatchObject({ uas: [3, 4, 4], las: [2, 4, 4], uasNoPunct: [3, 3, 3], lasNoPunct: [2, 3, 3] });
});

it('counts an arc as wrong if its head is cut wrongly', () => {
  const system = conllu('他 PRON 2 nsubj|回 VERB 0 root|来 VERB 2 compound');
  expect(countsOf(compare('conllu', conllu('他 PRON 2 nsubj|回来 VERB 0 root'), system)).uas).toEqual([0, 3, 2]);
});

it("knows a Penn treebank's punctuation", () => {
  expect(countsOf(compare('conllx', '冷 VA 0 ROOT\n～ PU 1 P', '冷 VA 0 ROOT\n～ PU 0 P'))).toMatchObject({ uas: [1, 2, 2], uasNoPunct: [1, 1, 1] });
});

it('scores brackets with the root and without marks', () => {
  const scores = compare('brackets', '[[他 [读 书]] 。]\n[他 [读 书]]', '[他 [[读 书] 。]]\n[[他 读] 书]');
  expect(countsOf(scores)).toMatchObject({ brackets: [3, 4, 4], exactTrees: [1, 2, 2] });
});

it('scores exact spans, in all clauses and in those that have one', () => {
  const scores = compare('braces', '{“ 甲 和 乙 ”} ， 丙 和 丁 ， {戊 和 己} 来', '“ {甲 和 乙} ” ， {丙 和 丁} ， {戊 和 己 来}');
  expect(countsOf(scores)).toMatchObject({ spans: [1, 3, 2], spansInClause: [1, 2, 2] });
});

it('gives unseen-word recall, and splits sentences by unseen words', () => {
  const scores = compare('words', '他 读 书\n他 读 远山 大河', '他 读 书\n他 读 远 山 大河', { isKnown: (form) => form.length === 1 });
  expect(scores.figures.unseenWords.recall).toBe(50);
  expect([scores.withUnseen, scores.withoutUnseen].map((group) => [group.sentences, countsOf(group).words])).toEqual([[1, [3, 5, 4]], [1, [3, 3, 3]]]);
});

it('passes over gold sentences that lack an annotation', () => {
  expect(countsOf(compare('tagged', '好/a\n对/_', '好/a\n对/a')).xpos).toEqual([1, 1, 1]);
});

it('refuses different texts', () => {
  expect(() => compare('words', '他 读 书', '他 看 书')).toThrow('the system has "看书" where the gold text has "读书"');
  expect(() => compare('words', '他 读 书', '他 读')).toThrow('the system has nothing more');
});

it('finds nothing wrong in gold itself', () => {
  fc.assert(fc.property(analysedRecord, ({ sentences }) => {
    for (const [correct, system, gold] of Object.values(countsOf(score(sentences, sentences)))) expect([correct, system]).toEqual([gold, gold]);
  }), SEEDED);
});

it('takes the largest mark-free constituents of five words as clauses', () => {
  const clauses = clausesOf(readSentences('brackets', '[[[甲 乙] ，] [[[一 二] [三 [四 [五 六]]]] 。]]')[0]);
  expect(clauses.map((clause) => [formsOf(clause).join(''), clause.gapDepths])).toEqual([['一二三四五六', [1, 0, 1, 2, 3]]]);
});
