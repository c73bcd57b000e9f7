import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { createParser, createWriter } from '../../lib/formats/index.js';
import { bytesOf, lumpsOf } from '../../lib/formats/spool.js';
import { sortSpans } from '../../lib/formats/trees.js';
import { emptySentence, formsOf } from '../../lib/record.js';

export const SEEDED = { seed: 20270102, numRuns: 300 };

export const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8');

export function read(format, text, options = {}) {
  const parser = createParser(format, options);
  const lines = text.replace(/\n$/, '').split('\n');
  return [...lines.map((line, index) => parser.push(line, index + 1)), parser.end()].filter(Boolean);
}

export const readSentences = (format, text, options = {}) => read(format, text, options).flatMap((record) => record.sentences);

export function write(format, records, options = {}) {
  const writer = createWriter(format, options);
  return writer.header + Buffer.concat(lumpsOf(records.map((record) => writer.write(record))).map(bytesOf)).toString() + writer.footer;
}

/** CoNLL-U from `form upos head deprel`, with `|` between words. */
export function conllu(words) {
  const rows = words.split('|').map((word) => word.trim().split(' '));
  return `${rows.map(([form, upos, head, deprel], index) => `${index + 1}\t${form}\t_\t${upos}\tx\t_\t${head}\t${deprel}\t_\tSpaceAfter=No\n`).join('')}\n`;
}

export function analysesOf(sentence) {
  const { xpos, upos, heads, deprels, coordinations, gapDepths, cut } = sentence;
  return { forms: formsOf(sentence), xpos, upos, heads, deprels, coordinations, gapDepths, cut };
}

export const WHITE_SPACE = [...' \t\n\r\v\f\x85\xa0\u1680\u2003\u2028\u2029\u202f\u205f\u3000'];
const CHARACTERS = [...'我们和、，；;。“[]{}\\/_#|="<&a1𠮷😀\ufeff\u200b'];
const stringOf = (characters, minLength) => fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength: 3 });

const word = fc.record({
  form: stringOf(CHARACTERS, 1),
  spaces: fc.oneof(fc.constant(''), stringOf(WHITE_SPACE, 0)),
  xpos: fc.constantFrom('n', 'v', 'w', 'Ng', 'NN', ',', '"', '``'),
  upos: fc.constantFrom('NOUN', 'VERB', 'PUNCT', 'PART'),
  deprel: fc.constantFrom('nsubj', 'conj', 'cc', 'punct', 'case', 'nmod:tmod', 'obj'),
  // These shape the two trees and the spans.
  headChoice: fc.nat(),
  rank: fc.nat(),
  isSpan: fc.boolean(),
});

/** A record of fully analysed sentences, whose words are full of the characters that the formats give a meaning. */
export const analysedRecord = fc.tuple(stringOf(WHITE_SPACE, 0), fc.array(fc.array(word, { minLength: 1, maxLength: 9 }), { minLength: 1, maxLength: 3 }))
  .map(([text, sentences]) => {
    const built = sentences.map((words) => {
      const sentence = emptySentence('', text.length, [], []);
      for (const { form, spaces } of words) {
        sentence.starts.push(text.length - sentence.start);
        sentence.ends.push(text.length + form.length - sentence.start);
        text += form + spaces;
      }
      sentence.text = text.slice(sentence.start, sentence.start + sentence.ends.at(-1));
      return Object.assign(sentence, analysesFor(words));
    });
    return { text, place: { fileNumber: 1, line: 1 }, sentences: built };
  });

function analysesFor(words) {
  const byRank = [...words.keys()].sort((a, b) => words[a].rank - words[b].rank);
  const heads = [];
  byRank.forEach((index, at) => (heads[index] = at === 0 ? 0 : byRank[words[index].headChoice % at] + 1));
  const gapDepths = [];
  const coordinations = [];
  const split = (first, pastLast, depth) => {
    if (pastLast - first < 2) return;
    const gap = byRank.find((index) => index >= first && index < pastLast - 1);
    gapDepths[gap] = depth;
    if (words[gap].isSpan) coordinations.push([first, pastLast]);
    split(first, gap + 1, depth + 1);
    split(gap + 1, pastLast, depth + 1);
  };
  split(0, words.length, 0);
  const column = (key) => words.map((each) => each[key]);
  return {
    xpos: column('xpos'), upos: column('upos'), deprels: column('deprel'), heads,
    gapDepths, coordinations: sortSpans(coordinations), cut: words[0].rank % 5 === 0 || undefined,
  };
}
