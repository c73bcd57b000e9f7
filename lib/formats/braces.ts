import type { Place, Sentence, Span, TextRecord } from '../record.js';
import { badInput, missingStage, sentencesFor } from './faults.js';
import { sentenceOfWords } from './spacing.js';
import { slashed, taggedSentence, tagSlashOf, tokensOf } from './tagged.js';
import { countEdges, sortSpans } from './trees.js';
import { spacelessForms } from './words.js';

const SPECIAL = /[{}\\]/g;
const ESCAPED = /\\([{}\\])/g;
/** The paper prints some tokens with no space between them: `{社会/n政治/n、/w`. */
const HAN_TOKEN = /\{*[\p{Script=Han}、，。]+\/[A-Za-z]{1,2}\}*/guy;
const REMEDY = 'Pair it, or write a backslash before a brace that is part of a word.';

export function parseBraces(line: string, place: Place): Sentence | undefined {
  const words: string[] = [];
  const spans: Span[] = [];
  const open: number[] = [];
  for (const token of tokensOf(withGroupsInside(line)).flatMap(separate)) {
    const { opening, word, closing } = peelBraces(token);
    for (let brace = 0; brace < opening; brace++) open.push(words.length);
    if (word) words.push(word.includes('\\') ? word.replace(ESCAPED, '$1') : word);
    for (let brace = 0; brace < closing; brace++) {
      const first = open.pop();
      if (first === undefined) throw badInput(`a "}" closes no span. ${REMEDY}`, place);
      if (first === words.length) throw badInput('a span has no words. Remove its braces.', place);
      const inner = spans.at(-1);
      if (inner?.[0] !== first || inner[1] !== words.length) spans.push([first, words.length]);
    }
  }
  if (open.length > 0) throw badInput(`a "{" is never closed. ${REMEDY}`, place);
  if (words.length === 0) return undefined;

  // Tags are optional. A stray `1/2` does not make a line tagged, nor does one lost tag make it untagged.
  const isTagged = 2 * words.filter((word) => tagSlashOf(word) > 0).length > words.length;
  const sentence = isTagged ? taggedSentence(words, place) : sentenceOfWords(words);
  sentence.coordinations = sortSpans(spans);
  return sentence;
}

/** Moves People's Daily's group brackets inside the braces, next to their words. */
function withGroupsInside(line: string): string {
  if (line.includes('[{')) line = line.replace(/(^|\s)\[(\{+)/g, '$1$2[');
  return line.includes('}]') ? line.replace(/(\/[A-Za-z]+)(\}+)(\][a-z]+)(?=[\s}]|$)/g, '$1$3$2') : line;
}

function separate(token: string): string | string[] {
  const parts = token.indexOf('/') < token.lastIndexOf('/') ? token.match(HAN_TOKEN) : null;
  return parts?.join('') === token ? parts : token;
}

function peelBraces(token: string): { opening: number; word: string; closing: number } {
  let from = 0;
  let to = token.length;
  while (token[from] === '{') from++;
  // In a corpus that escapes nothing, `{/w` is the mark itself.
  if (from > 0 && token[from] === '/' && tagSlashOf(token.replace(/\}+$/, '')) === from) from--;
  while (to > from && token[to - 1] === '}') to--;
  let backslashes = 0;
  while (token[to - 1 - backslashes] === '\\') backslashes++;
  if (backslashes % 2 === 1 && to < token.length) to++;
  return { opening: from, word: token.slice(from, to), closing: token.length - to };
}

export function writeBraces(record: TextRecord): string {
  let lines = '';
  for (const sentence of sentencesFor('braces', record)) {
    const { coordinations, xpos } = sentence;
    if (!coordinations) throw missingStage('braces', 'coordination spans', 'tagCoordination', record);
    let tokens = spacelessForms(sentence);
    if (sentence.text.search(SPECIAL) >= 0) tokens = tokens.map((form) => form.replace(SPECIAL, '\\$&'));
    const edges = coordinations.length > 0 ? countEdges(coordinations, tokens.length) : undefined;
    for (let word = 0; word < tokens.length; word++) {
      const token = tokens[word] + slashed(xpos?.[word]);
      lines += edges ? '{'.repeat(edges.opening[word]) + token + '}'.repeat(edges.closing[word]) : token;
      lines += word + 1 < tokens.length ? ' ' : '\n';
    }
  }
  return lines;
}
