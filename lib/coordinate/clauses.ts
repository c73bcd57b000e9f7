import { CLAUSE_MARKS } from '../formats/marks.js';
import { KeyTable, textKey } from '../nn/key-table.js';
import type { Sentence, Span } from '../record.js';
import type { Fold } from '../text/fold.js';

/** What a word means for the search for spans. */
export const PLAIN = 0;
export const CLAUSE_MARK = 1;
export const COORDINATOR = 2;
/** A closing quote that an opening one follows: titles and slogans are listed with nothing between them. */
export const LIST_QUOTE = 3;
// These coordinate only between like words: 二 到 四, but not 回 到 家.
const WEAK_COORDINATOR = 4;
const CLOSING_QUOTE = 5;
const OPENING_QUOTE = 6;

const WORDS_BY_ROLE: [role: number, words: string][] = [
  [CLAUSE_MARK, [...CLAUSE_MARKS].join(' ')],
  [COORDINATOR, '、 和 与 及 或 以及 或者 或是 及其 还是 乃至 甚至 兼 暨 至 且 又 连同 + / &'],
  [WEAK_COORDINATOR, '到 并 并且 而 而且 跟 同 比 加 也 还有 - -- — – ~'],
  [CLOSING_QUOTE, '” 》'],
  [OPENING_QUOTE, '“ 《'],
];

export const isJoint = (role: number): boolean => role === COORDINATOR || role === LIST_QUOTE;

/** Returns a function that gives the role of each word of a sentence. */
export function roleFinder(fold: Fold): (sentence: Sentence) => number[] {
  const entries = WORDS_BY_ROLE.flatMap(([role, words]) => words.split(' ').map((word) => ({ role, word })));
  const table = new KeyTable(entries.map(({ word }) => textKey(word, 0, word.length, fold)));
  const listedRoles = Uint8Array.of(PLAIN, ...entries.map(({ role }) => role));

  return ({ text, starts, ends, xpos }) => {
    const roles = starts.map((start, word) => listedRoles[table.get(textKey(text, start, ends[word], fold))]);
    for (let word = 0; word < roles.length; word++) {
      if (roles[word] === WEAK_COORDINATOR) {
        const beforeNumber = word + 1 < roles.length && fold[text.charCodeAt(starts[word + 1])] === 0x30;
        roles[word] = beforeNumber || xpos?.[word - 1] === xpos?.[word + 1] ? COORDINATOR : PLAIN;
      } else if (roles[word] > WEAK_COORDINATOR) {
        roles[word] = roles[word] === CLOSING_QUOTE && roles[word + 1] === OPENING_QUOTE ? LIST_QUOTE : PLAIN;
      }
    }
    return roles;
  };
}

/** The runs of words between clause marks, without the marks. */
export function clausesOf(roles: readonly number[]): Span[] {
  const clauses: Span[] = [];
  for (let word = 0, first = 0; word <= roles.length; word++) {
    if (word < roles.length && roles[word] !== CLAUSE_MARK) continue;
    if (word > first) clauses.push([first, word]);
    first = word + 1;
  }
  return clauses;
}

/** How many coordinators and list quotes stand strictly inside these words. */
export function countJoints(roles: readonly number[], first: number, pastLast: number): number {
  let joints = 0;
  for (let word = first + 1; word < pastLast - 1; word++) if (isJoint(roles[word])) joints++;
  return joints;
}
