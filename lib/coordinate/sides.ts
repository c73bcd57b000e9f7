// Columns that compare the two sides of a coordinator, which templates over a window cannot do.
// If a word opens a conjunct, it tends to resemble the word after the next coordinator; if it closes one, the word before
// the last. The R columns look right for the first case, and the L columns are their mirror image.
import { EMPTY_KEY, extendKey } from '../nn/key-table.js';
import { isJoint, LIST_QUOTE } from './clauses.js';

/** For a word: its nearest coordinator on one side, its "twin" just across that, and the words in between. */
export const SIDE_COLUMNS = [
  'conj', // the coordinator
  'dist', // words from here to it
  'word', // the twin
  'tag', // the twin's tag
  'near', // the tag next to the coordinator on this side
  'run', // the tags from here to the coordinator, repeats merged
  'far', // the first three tags across it
  'match', // what the word shares with its twin: form, tag, first and last character, length
  'cos', // how close their vectors are
  'best', // whether a word more like the twin stands nearer to the coordinator, or further off
  'echo', // how well the words from here to the coordinator line up with as many across it
  'has', // kinds of word passed on the way: 的, verb, preposition, numeral, an unmatched bracket
  'across', // the same for the words across it, and whether the list goes on
  'size', // this conjunct's length against that of the one across, where the list goes on
] as const;
export type Side = Record<(typeof SIDE_COLUMNS)[number], Int32Array>;

export const WORD_KINDS = { de: 1, verb: 2, preposition: 4, numeral: 8, opening: 16, closing: 32 };

/** The words of one stretch, numbered from 0. */
export interface Words {
  length: number;
  roles: Int32Array;
  forms: Int32Array;
  tags: Int32Array;
  firstCharacters: Int32Array;
  lastCharacters: Int32Array;
  lengths: Int32Array;
  /** Bits of WORD_KINDS. */
  kinds: Int32Array;
  /** From -1 to 1; 0 if either word has no vector. */
  cosine(a: number, b: number): number;
}

const BRACKETS = WORD_KINDS.opening | WORD_KINDS.closing;
const LIST_GOES_ON = 64;
// Words further than this from a coordinator are not compared, so time stays linear.
const REACH = 20;
const DISTANCE_BUCKETS = [0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8];
const LONGEST_RUN = 4;
const [SAME_FORM, SAME_TAG, SAME_FIRST, SAME_LAST, SAME_LENGTH] = [1, 2, 4, 8, 16];
const likenesses = new Float64Array(REACH);

/** Fills the R columns for a `direction` of 1, and the L columns for -1. They start as 0, which means no coordinator. */
export function compareSides(words: Words, direction: 1 | -1, side: Side): void {
  for (let joint = 1; joint < words.length - 1; joint++) {
    if (!isJoint(words.roles[joint])) continue;
    const leftEnd = words.roles[joint] === LIST_QUOTE ? joint : joint - 1;
    if (direction === 1) describeConjunct(words, joint, leftEnd, joint + 1, direction, side);
    else describeConjunct(words, joint, joint + 1, leftEnd, direction, side);
  }
}

/** Walks away from the coordinator, from `near`, taking each word in turn as the conjunct's outer end. */
function describeConjunct(words: Words, joint: number, near: number, twin: number, direction: number, side: Side): void {
  const { forms, tags, kinds } = words;
  const count = wordsBeforeJoint(words, near, -direction);
  const countAcross = wordsBeforeJoint(words, twin, direction);
  const beyond = twin + countAcross * direction;
  const listGoesOn = beyond >= 0 && beyond < words.length && countAcross < REACH;

  let far = EMPTY_KEY;
  let across = listGoesOn ? LIST_GOES_ON : 0;
  for (let step = 0; step < countAcross; step++) {
    if (step < 3) far = extendKey(far, tags[twin + step * direction]);
    across |= kinds[twin + step * direction] & ~BRACKETS;
  }
  let topLikeness = 0;
  for (let step = 0; step < count; step++) {
    const word = near - step * direction;
    const cosine = words.cosine(word, twin);
    side.match[word] = match(words, word, twin);
    side.cos[word] = Math.round(cosine * 6);
    likenesses[step] = likeness(side.match[word]) + 4 * cosine;
    topLikeness = Math.max(topLikeness, likenesses[step]);
  }

  let [run, runLength, passed, brackets, nearerLikeness] = [EMPTY_KEY, 0, 0, 0, -1];
  for (let step = 0; step < count; step++) {
    const word = near - step * direction;
    if ((step === 0 || tags[word] !== tags[word + direction]) && runLength++ < LONGEST_RUN) run = extendKey(run, tags[word]);
    if (kinds[word] & BRACKETS) brackets += kinds[word] & WORD_KINDS.opening ? 1 : -1;
    side.conj[word] = forms[joint];
    side.dist[word] = DISTANCE_BUCKETS[step + 1] ?? 9;
    side.word[word] = forms[twin];
    side.tag[word] = tags[twin];
    side.near[word] = tags[near];
    side.run[word] = runLength > LONGEST_RUN ? extendKey(run, tags[word] + 1) : run;
    side.far[word] = far;
    side.best[word] = 1 + Math.sign(likenesses[step] - nearerLikeness) + (likenesses[step] === topLikeness ? 4 : 1);
    side.echo[word] = step < countAcross ? echo(words, Math.min(word, near), Math.min(twin, twin + step * direction), step + 1) : -1;
    side.has[word] = 1 + (passed | (brackets === 0 ? 0 : BRACKETS));
    side.across[word] = 1 + across;
    side.size[word] = (listGoesOn ? 8 : 3) + Math.max(-2, Math.min(2, step + 1 - countAcross));
    passed |= kinds[word] & ~BRACKETS;
    nearerLikeness = Math.max(nearerLikeness, likenesses[step]);
  }
}

/** How many words there are from `from` on, in the direction `step`, before another joint or the stretch's end. */
function wordsBeforeJoint({ length, roles }: Words, from: number, step: number): number {
  let count = 1;
  for (let word = from + step; word >= 0 && word < length && count < REACH; word += step, count++) {
    // A list quote is the last word of the conjunct on its left.
    if (isJoint(roles[word])) return roles[word] === LIST_QUOTE && step === 1 ? count + 1 : count;
  }
  return count;
}

function match({ forms, tags, firstCharacters, lastCharacters, lengths }: Words, a: number, b: number): number {
  return (forms[a] === forms[b] ? SAME_FORM : 0) | (tags[a] === tags[b] ? SAME_TAG : 0)
    | (firstCharacters[a] === firstCharacters[b] ? SAME_FIRST : 0) | (lastCharacters[a] === lastCharacters[b] ? SAME_LAST : 0)
    | (lengths[a] === lengths[b] ? SAME_LENGTH : 0);
}

function likeness(shared: number): number {
  return (shared & SAME_TAG ? 2 : 0) + (shared & SAME_FIRST ? 1 : 0) + (shared & SAME_LAST ? 2 : 0) + (shared & SAME_LENGTH ? 0.5 : 0);
}

/** Compares two runs of `count` words pair by pair: how many tags differ, whether lengths do, and whether a form repeats. */
function echo({ forms, tags, lengths }: Words, a: number, b: number, count: number): number {
  let [otherTags, otherLength, sameForm] = [0, 0, 0];
  for (let step = 0; step < count; step++) {
    if (tags[a + step] !== tags[b + step]) otherTags++;
    if (lengths[a + step] !== lengths[b + step]) otherLength = 1;
    if (forms[a + step] === forms[b + step]) sameForm = 1;
  }
  return 1 + 4 * Math.min(otherTags, 2) + 2 * otherLength + sameForm;
}
