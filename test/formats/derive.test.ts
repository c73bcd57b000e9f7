import fc from 'fast-check';
import { expect, it } from 'vitest';
import { prepareConversion } from '../../lib/formats/convert.js';
import { deriveStructure } from '../../lib/formats/derive.js';
import { areNested, constituentsOf, isBinaryTree } from '../../lib/formats/trees.js';
import { sentenceOf } from '../sentence.js';
import { analysedRecord, conllu, fixture, read, SEEDED, write } from './helpers.js';

function convert(from, to, text) {
  const records = read(from, text);
  for (const record of records) prepareConversion(record, [to]);
  return write(to, records);
}

it.each(['huffman', 'braces'])('derives the sample treebank as %s', (format) => {
  expect(convert('conllu', format, fixture('treebank.conllu'))).toBe(fixture(`treebank.${format}`));
});

it.each([
  ['subject, adverbial, object', '他 PRON 3 nsubj|常 ADV 3 advmod|读 VERB 0 root|书 NOUN 3 obj', '[他 [常 [读 书]]]'],
  ['a final particle comes off first', '他 PRON 2 nsubj|来 VERB 0 root|吗 PART 2 discourse:sp', '[[他 来] 吗]'],
  ['quotes stay with their phrase', '“ PUNCT 3 punct|好 ADJ 3 amod|书 NOUN 5 nsubj|” PUNCT 5 punct|多 ADJ 0 root', '[[[“ [好 书]] ”] 多]'],
  ['a crossing arc is lifted', '甲 NOUN 3 nmod|乙 VERB 0 root|丙 NOUN 2 obj', '[甲 [乙 丙]]'],
  ['marks alone', '… PUNCT 0 punct|！ PUNCT 1 punct|” PUNCT 1 punct', '[[… ！] ”]'],
  ['several roots', '甲 X 0 root|乙 X 0 root|丙 X 0 root', '[甲 [乙 丙]]'],
])('%s', (_, words, brackets) => expect(convert('conllu', 'brackets', conllu(words))).toBe(`${brackets}\n`));

it.each([
  ['a modifier with no parallel is shared', '新 ADJ 2 amod|书 NOUN 0 root|和 CCONJ 4 cc|笔 NOUN 2 conj', '新 {书 和 笔}'],
  ['one with a parallel is not', '新 ADJ 2 amod|书 NOUN 0 root|和 CCONJ 5 cc|旧 ADJ 5 amod|笔 NOUN 2 conj', '{新 书 和 旧 笔}'],
  ['a span stays in one clause', '唱 VERB 0 root|， PUNCT 3 punct|跳 VERB 1 conj|和 CCONJ 5 cc|跑 VERB 1 conj', '唱 ， {跳 和 跑}'],
])('%s', (_, words, braces) => expect(convert('conllu', 'braces', conllu(words)).replaceAll('/x', '')).toBe(`${braces}\n`));

it('gives any dependency tree a binary tree, with every span a constituent', () => {
  fc.assert(fc.property(analysedRecord, ({ sentences: [given] }) => {
    const sentence = { ...given, gapDepths: undefined, coordinations: undefined };
    deriveStructure(sentence);
    expect(sentence.gapDepths).toHaveLength(sentence.starts.length - 1);
    expect(isBinaryTree(sentence.gapDepths) && areNested(sentence.coordinations, sentence.starts.length)).toBe(true);
    expect(constituentsOf(sentence.gapDepths)).toEqual(expect.arrayContaining(sentence.coordinations));
  }), SEEDED);
});

it('derives a chain of 50,000 words', () => {
  const sentence = sentenceOf(Array(50_000).fill('字'));
  Object.assign(sentence, { heads: [...sentence.starts.keys()], deprels: sentence.starts.map(() => 'obj') });
  deriveStructure(sentence);
  expect(sentence.gapDepths.every((depth, gap) => depth === gap)).toBe(true);
});

it('keeps a tree that the input has', () => {
  expect(convert('conllu', 'huffman', `# huffman = 2 1\n${conllu('他 PRON 2 nsubj|读 VERB 0 root|书 NOUN 2 obj')}`)).toBe('他 读 书；2 1\n');
});

it("refuses relations that are not UD's, unless the output can do without", () => {
  expect(() => convert('conllx', 'huffman', fixture('penn.malt'))).toThrow(/line 1: "NMOD" is not a UD relation/);
  expect(convert('conllx', 'jsonl', fixture('penn.malt'))).not.toContain('huffman');
});

it.each([['text', 'words'], ['words', 'tagged'], ['words', 'braces']])('does not convert %s to %s', (from, to) => {
  expect(() => convert(from, to, '我们 班')).toThrow('run zhpipe without "convert"');
});
