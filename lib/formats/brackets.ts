import type { Place, Sentence, TextRecord } from '../record.js';
import { badInput, missingStage, sentencesFor } from './faults.js';
import { sentenceOfWords, splitAtSpaces } from './spacing.js';
import { constituentsOf, countEdges, isBinaryTree } from './trees.js';
import { spacelessForms } from './words.js';

const SPECIAL = /[[\]\\]/g;
const ESCAPED = /\\([[\]\\])/g;
const ESCAPE_REMEDY = 'Pair it, or write a backslash before a bracket that is part of a word.';

export function parseBrackets(line: string, place: Place): Sentence | undefined {
  const forms: string[] = [];
  const gapDepths: number[] = [];
  let level = 0;
  let lowestSinceWord = 0;
  let pairs = 0;
  for (const piece of piecesOf(line)) {
    if (piece === '[') {
      level++;
      pairs++;
    } else if (piece === ']') {
      if (--level < 0) throw badInput(`a "]" closes nothing. ${ESCAPE_REMEDY}`, place);
      lowestSinceWord = Math.min(lowestSinceWord, level);
    } else {
      if (forms.length > 0) gapDepths.push(lowestSinceWord - 1);
      forms.push(piece.includes('\\') ? piece.replace(ESCAPED, '$1') : piece);
      lowestSinceWord = level;
    }
  }
  if (level > 0) throw badInput(`a "[" is never closed. ${ESCAPE_REMEDY}`, place);
  if (forms.length === 0 && pairs === 0) return undefined;
  const isLoneWord = forms.length === 1 && pairs <= 1;
  if (!isLoneWord && (pairs !== forms.length - 1 || !isBinaryTree(gapDepths))) {
    const remedy = 'Give every pair exactly two parts, and put one pair around the whole line.';
    throw badInput(`the brackets are not a binary tree. ${remedy}`, place);
  }
  const sentence = sentenceOfWords(forms);
  sentence.gapDepths = gapDepths;
  return sentence;
}

/** Brackets, and words with their escapes still in them. */
function piecesOf(line: string): string[] {
  const pieces: string[] = [];
  for (const token of splitAtSpaces(line)) {
    let from = 0;
    for (let at = 0; at < token.length; at++) {
      if (token[at] === '\\') at++;
      else if (token[at] === '[' || token[at] === ']') {
        if (at > from) pieces.push(token.slice(from, at));
        pieces.push(token[at]);
        from = at + 1;
      }
    }
    if (from < token.length) pieces.push(token.slice(from));
  }
  return pieces;
}

export function writeBrackets(record: TextRecord): string {
  let lines = '';
  for (const sentence of sentencesFor('brackets', record)) {
    if (!sentence.gapDepths) throw missingStage('brackets', 'binary trees', 'binarySplit', record);
    let forms = spacelessForms(sentence);
    if (sentence.text.search(SPECIAL) >= 0) forms = forms.map((form) => form.replace(SPECIAL, '\\$&'));
    const { opening, closing } = countEdges(constituentsOf(sentence.gapDepths), forms.length);
    for (let word = 0; word < forms.length; word++) {
      lines += '['.repeat(opening[word]) + forms[word] + ']'.repeat(closing[word]) + (word + 1 < forms.length ? ' ' : '\n');
    }
  }
  return lines;
}
