import { describe, expect, it } from 'vitest';
import { createParser } from '../../lib/formats/index.js';
import { analysesOf, conllu, fixture, read, readSentences, write } from './helpers.js';

const rows = (...lines) => `${lines.map((line) => (line.startsWith('#') ? line : line.replaceAll(' ', '\t'))).join('\n')}\n\n`;

const RICH = rows(
  '# newdoc id = letters', '# sent_id = a1', '# text = 他俩 come 了', '# huffman = see the appendix',
  '1-2 他俩 _ _ _ _ _ _ _ _',
  '1 他 他 PRON r Person=3 3 nsubj 3:nsubj Translit=tā',
  '2 俩 俩 NUM m _ 1 nummod 1:nummod _',
  '3 come come X nx Foreign=Yes 0 root 0:root _',
  '3.1 来 来 VERB v _ _ _ 3:conj _',
  '4 了 了 AUX u Aspect=Perf 3 aux 3:aux SpaceAfter=No',
);

describe('conllu', () => {
  it('passes lemmas, features, comments, MISC, multiword tokens and empty nodes through', () => {
    const records = read('conllu', RICH, { file: 'a.conllu' });
    expect(records[0].text).toBe('他俩 come 了');
    expect(write('conllu', records)).toBe(RICH);
  });

  it('puts new analyses in the kept rows', () => {
    const records = read('conllu', rows('1 好 好 _ _ Degree=Pos _ _ _ Note=x'));
    Object.assign(records[0].sentences[0], { xpos: ['a'], upos: ['ADJ'], heads: [0], deprels: ['root'], coordinations: [], gapDepths: [] });
    expect(write('conllu', records)).toBe(
      rows('# sent_id = 1-1-1', '# text = 好', '# coordinations = none', '# huffman = none', '1 好 好 ADJ a Degree=Pos 0 root _ Note=x'));
  });

  it('names the file before its first sentence, even after blank lines', () => {
    const comments = write('conllu', read('words', '\n好\n对', { file: 'a.txt', fileNumber: 3 })).match(/^# (newdoc|sent_id).*/gm);
    expect(comments).toEqual(['# newdoc id = a.txt', '# sent_id = 3-2-1', '# sent_id = 3-3-1']);
  });

  it('takes the spacing from the text comment where MISC is silent', () => {
    expect(read('conllu', rows('# text = 很好', '1 很 _ _ _ _ _ _ _ _', '2 好 _ _ _ _ _ _ _ _'))[0].text).toBe('很好');
  });

  it('reads trailing blanks, extra blank lines and a missing last one', () => {
    const clean = fixture('treebank.conllu');
    const untidy = `\n${clean.trimEnd().replaceAll('\n\n', '\n\n\n').replaceAll('\n', ' \t\n')}`;
    expect(write('conllu', read('conllu', untidy))).toBe(clean);
  });

  it.each([
    ['我们班有学生', /line 1: CoNLL-U has 10 columns/],
    [conllu('甲 X 0 root').trim() + '\n' + conllu('乙 X 0 root'), /line 2: the word id is "1" where 2 is due/],
    [conllu('甲 X 0 root|乙 X 3 dep'), /line 2: the head of word 2 must be a number from 0 to 2/],
    [conllu('甲 X 0 root|乙 X _ dep'), /line 2: the head of word 2/],
    [conllu('甲 X 0 root|乙 X 3 dep|丙 X 2 dep'), /line 2: .* cycle/],
    [`# coordinations = 1-3\n${conllu('甲 X 0 root|乙 X 1 dep')}`, /line 1: the coordinations "1-3"/],
    [`# huffman = 2\n${conllu('甲 X 0 root|乙 X 1 dep')}`, /line 1: the Huffman codes are not a tree/],
  ])('refuses %j', (text, message) => expect(() => read('conllu', text)).toThrow(message));

  it('drops only the sentence with a fault', () => {
    const parser = createParser('conllu');
    const [good] = conllu('好 ADJ 0 root').split('\n');
    expect(() => parser.push('bad', 1)).toThrow('10 columns');
    expect([parser.push(good, 2), parser.push('', 3), parser.push(good, 4)]).toEqual([undefined, undefined, undefined]);
    parser.skip();
    expect([parser.push('', 6), parser.push(good, 7)]).toEqual([undefined, undefined]);
    expect(parser.end().place.line).toBe(7);
  });
});

describe('conllx', () => {
  const penn = { forms: ['天气', '很', '冷', '。'], xpos: ['NN', 'AD', 'VA', 'PU'], upos: undefined, heads: [3, 3, 0, 3], deprels: ['SUB', 'VMOD', 'ROOT', 'P'] };

  it('reads Malt-TAB with its own labels, by tabs or spaces, and writes it as CoNLL-X', () => {
    const malt = fixture('penn.malt');
    for (const text of [malt, malt.replaceAll('\t', '  '), write('conllx', read('conllx', malt))]) {
      expect(analysesOf(readSentences('conllx', text)[1])).toMatchObject(penn);
    }
  });

  it('reads # as a word', () => {
    expect(analysesOf(readSentences('conllx', '#\tPU\t0\tROOT')[0]).forms).toEqual(['#']);
  });

  it("keeps a treebank's own coarse tags and last columns, and does not take them for UPOS", () => {
    const text = rows('1 很 很 d dg x 2 ADV 2 ADV', '2 冷 冷 a a _ 0 HED 0 HED');
    const records = read('conllx', text);
    expect(records[0].sentences[0]).toMatchObject({ xpos: ['dg', 'a'], upos: undefined });
    expect(write('conllx', records)).toBe(text);
    expect(write('conllu', records)).toContain('1\t很\t很\t_\tdg\tx\t2\tADV\t_\tSpaceAfter=No\n');
  });

  it('reads eight columns', () => {
    expect(readSentences('conllx', rows('1 冷 冷 a a _ 0 HED'))[0].deprels).toEqual(['HED']);
  });
});
