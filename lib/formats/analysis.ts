import type { Place, Sentence, Span, TextRecord } from '../record.js';
import { badInput } from './faults.js';
import { treeOfCodes } from './huffman.js';
import { unlessEmpty } from './labels.js';
import { isBlank, locateWords } from './spacing.js';
import { areNested, faultInHeads, huffmanCodes, sortSpans } from './trees.js';
import type { FormatOptions } from './types.js';

/** A word. `start` and `end` index the record's text. Analyses that were not made are left out. */
export interface Token {
  form: string;
  start: number;
  end: number;
  xpos?: string;
  upos?: string;
  /** 1 is the first word, and 0 the root. */
  head?: number;
  deprel?: string;
}

/** A sentence as plain data, as in `jsonl`. */
export interface AnalysedSentence {
  text: string;
  start: number;
  end: number;
  tokens: Token[];
  /** Tokens count from 0. */
  coordinations?: Span[];
  /** One decimal code for each gap. They are strings because they outgrow 53 bits. */
  huffman?: string[];
  cut?: true;
}

const SENTENCE_KEYS = new Set(['text', 'start', 'end', 'tokens', 'coordinations', 'huffman', 'cut']);
const TOKEN_KEYS = new Set(['form', 'start', 'end', 'xpos', 'upos', 'head', 'deprel']);

/** Turns UTF-16 offsets in the record's text into those that the options ask for. */
export function offsetConverter({ text }: TextRecord, { offsets }: FormatOptions): ((offset: number) => number) | undefined {
  if (offsets !== 'codepoints' || !/[\ud800-\udbff]/.test(text)) return undefined;
  const codePointsBefore = new Uint32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) codePointsBefore[at + 1] = codePointsBefore[at] + (text.codePointAt(at)! > 0xffff ? 0 : 1);
  return (offset) => codePointsBefore[offset];
}

export function plainSentence(sentence: Sentence, convert = (offset: number): number => offset): AnalysedSentence {
  const { text, start, starts, ends, xpos, upos, heads, deprels } = sentence;
  const tokens = starts.map((from, word) => {
    const token: Token = { form: text.slice(from, ends[word]), start: convert(start + from), end: convert(start + ends[word]) };
    if (xpos?.[word]) token.xpos = xpos[word];
    if (upos?.[word]) token.upos = upos[word];
    if (heads) token.head = heads[word];
    if (deprels?.[word]) token.deprel = deprels[word];
    return token;
  });
  const plain: AnalysedSentence = { text, start: convert(start), end: convert(start + text.length), tokens };
  if (sentence.coordinations) plain.coordinations = sentence.coordinations;
  if (sentence.gapDepths) plain.huffman = huffmanCodes(sentence.gapDepths).map(String);
  if (sentence.cut) plain.cut = true;
  return plain;
}

/**
 * The sentences in `value`, if it is zhpipe's analysis of `text`; anything else is someone's own data.
 * Words are found by their forms, so it does not matter what the offsets count.
 */
export function restoreSentences(value: unknown, text: string, place: Place): Sentence[] | undefined {
  if (!Array.isArray(value) || !value.every(isAnalysedSentence)) return undefined;
  const sentences: Sentence[] = [];
  let at = 0;
  for (const { tokens } of value) {
    const sentence = locateWords(tokens.map((token) => token.form), text, at);
    if (!sentence) return undefined;
    sentences.push(sentence);
    at = sentence.start + sentence.text.length;
  }
  if (!isBlank(text.slice(at))) return undefined;
  sentences.forEach((sentence, index) => restoreAnalyses(sentence, value[index], place));
  return sentences;
}

/** Whether someone has added fields to an analysis, which writing it again would lose. */
export function hasAddedFields(sentences: AnalysedSentence[]): boolean {
  const hasOther = (object: object, known: Set<string>): boolean => Object.keys(object).some((key) => !known.has(key));
  return sentences.some((sentence) =>
    hasOther(sentence, SENTENCE_KEYS) || sentence.tokens.some((token) => hasOther(token, TOKEN_KEYS)));
}

function isAnalysedSentence(value: Partial<AnalysedSentence> | null): value is AnalysedSentence {
  const isToken = (token: Partial<Token> | null): boolean =>
    typeof token?.form === 'string' && !isBlank(token.form) && token.start !== undefined;
  return Array.isArray(value?.tokens) && value.tokens.length > 0 && value.tokens.every(isToken);
}

function restoreAnalyses(sentence: Sentence, { tokens, coordinations, huffman, cut }: AnalysedSentence, place: Place): void {
  const remedy = 'Mend the earlier analysis, or name another field with --into to analyse afresh.';
  const labels = (key: 'xpos' | 'upos' | 'deprel'): string[] | undefined => {
    const column = tokens.map((token) => token[key] ?? '');
    if (column.some((label) => typeof label !== 'string' || /\s/.test(label))) {
      throw badInput(`a token's ${key} is not a label. ${remedy}`, place);
    }
    return unlessEmpty(column);
  };
  sentence.xpos = labels('xpos');
  sentence.upos = labels('upos');
  sentence.deprels = labels('deprel');
  if (tokens.some((token) => token.head != null)) {
    sentence.heads = tokens.map((token) => token.head!);
    const fault = faultInHeads(sentence.heads);
    if (fault) throw badInput(`${fault.reason}. ${remedy}`, place);
  }
  if (coordinations != null) {
    const isSpan = (span: Span): boolean => Array.isArray(span) && span.length === 2 && span.every(Number.isInteger);
    sentence.coordinations = Array.isArray(coordinations) && coordinations.every(isSpan) ? sortSpans([...coordinations]) : undefined;
    if (!sentence.coordinations || !areNested(sentence.coordinations, tokens.length)) {
      throw badInput(`the coordinations are not nested spans of their sentence's tokens. ${remedy}`, place);
    }
  }
  if (huffman != null) sentence.gapDepths = treeOfCodes([huffman].flat().map(String), sentence, place);
  if (cut) sentence.cut = true;
}
