import { emptySentence, type ConllSource, type Sentence, type Span } from '../record.js';
import { BRACKETS, PERIODS, QUOTES, STOPS, TITLES } from './kinds.js';

export const MAX_SENTENCE_WORDS = 200;
/** A piece is this long at least, so that a good mark near an end does not leave a scrap. */
const MIN_PIECE_WORDS = 20;

/** From the worst mark to cut after to the best. */
const CLAUSE_MARKS = ['、､﹑', '…—', '，,﹐', '：:﹕', '；;﹔', STOPS + PERIODS];
const OPENERS = (QUOTES.open + TITLES.open + BRACKETS.open).replace(/["＂'＇]/g, '');
const CLOSERS = (QUOTES.close + TITLES.close + BRACKETS.close).replace(/["＂'＇]/g, '');

/**
 * Cuts a sentence of over 200 words at its best clause marks, and flags the pieces.
 * One that already has heads, a tree, multiword tokens or empty nodes is left whole, since cutting would lose them.
 * So is a coordination span.
 */
export function cutLongSentence(sentence: Sentence): Sentence[] {
  const count = sentence.starts.length;
  if (count <= MAX_SENTENCE_WORDS || sentence.heads || sentence.gapDepths) return [sentence];
  if (sentence.conll && sentence.conll.rows.length > count) return [sentence];

  const merits = gapMerits(sentence);
  const cuts: number[] = [];
  for (let first = 0; count - first > MAX_SENTENCE_WORDS;) {
    const last = Math.min(first + MAX_SENTENCE_WORDS, count - MIN_PIECE_WORDS);
    let best = first + MIN_PIECE_WORDS;
    for (let word = best; word <= last; word++) if (merits[word] >= merits[best]) best = word;
    while (best < count && merits[best] < 0) best++;
    if (best < count) cuts.push(best);
    first = best;
  }
  if (cuts.length === 0) return [sentence];
  const pieces = splitSentence(sentence, cuts);
  for (const piece of pieces) piece.cut = true;
  return pieces;
}

/** How good a place the gap before each word is for a cut; -1 inside a coordination. */
function gapMerits({ text, starts, ends, coordinations }: Sentence): Int8Array {
  const merits = new Int8Array(starts.length);
  let openedAt = -Infinity;
  let rank = 0;
  for (let word = 1; word < starts.length; word++) {
    const mark = text[ends[word - 1] - 1];
    if (OPENERS.includes(mark)) openedAt = word;
    // A closer passes on the merit of the mark before it.
    if (CLOSERS.includes(mark)) openedAt = -Infinity;
    else rank = CLAUSE_MARKS.findIndex((marks) => marks.includes(mark) && marks.includes(text[starts[word - 1]])) + 1;
    if (OPENERS.includes(mark) || CLOSERS.includes(text[starts[word]])) continue;
    const isInsideBrackets = word - openedAt < MAX_SENTENCE_WORDS / 4;
    const hasSpace = starts[word] > ends[word - 1];
    merits[word] = 1 + 4 * (isInsideBrackets ? Math.min(rank, 1) : rank) + Number(hasSpace);
  }
  let filled = 0;
  for (const [first, pastLast] of coordinations ?? []) {
    merits.fill(-1, Math.max(filled, first + 1), pastLast);
    filled = Math.max(filled, pastLast);
  }
  return merits;
}

/** The pieces that begin at word 0 and at each of `cuts`, with their tags and spans. No span may cross a cut. */
export function splitSentence(sentence: Sentence, cuts: readonly number[]): Sentence[] {
  const { text, starts, ends, coordinations, conll } = sentence;
  let nextSpan = 0;
  return [0, ...cuts].map((first, number) => {
    const pastLast = cuts[number] ?? starts.length;
    const offset = starts[first];
    const shifted = (offsets: number[]): number[] => offsets.slice(first, pastLast).map((at) => at - offset);
    const piece = emptySentence(text.slice(offset, ends[pastLast - 1]), sentence.start + offset, shifted(starts), shifted(ends));
    piece.xpos = sentence.xpos?.slice(first, pastLast);
    piece.upos = sentence.upos?.slice(first, pastLast);
    piece.deprels = sentence.deprels?.slice(first, pastLast);
    piece.cut = sentence.cut;
    piece.conll = conll && conllPiece(conll, first, pastLast);
    if (coordinations) {
      const from = nextSpan;
      while (nextSpan < coordinations.length && coordinations[nextSpan][0] < pastLast) nextSpan++;
      piece.coordinations = coordinations.slice(from, nextSpan).map(([start, end]): Span => [start - first, end - first]);
    }
    return piece;
  });
}

/** The piece's own rows, numbered afresh. The first piece keeps the comments that still hold. */
function conllPiece({ format, comments, rows }: ConllSource, first: number, pastLast: number): ConllSource {
  return {
    format,
    comments: first > 0 ? [] : comments.filter((comment) => !/^#\s*text\s*=/.test(comment)),
    rows: rows.slice(first, pastLast).map((row, word) => row.replace(/^\d+/, String(word + 1))),
  };
}
