import type { Sentence } from '../../record.js';
import { baseRelation } from '../labels.js';
import { CLAUSE_MARKS, CLOSING_MARKS } from '../marks.js';
import { remembered } from '../remembered.js';

const codesOf = (characters: Iterable<string>): number[] => [...characters].map((character) => character.charCodeAt(0));
const CLAUSE_CODES = new Set(codesOf(CLAUSE_MARKS));
const PARTICLES_DE = codesOf('的地之');
const CLOSING_CODES = new Map([...CLOSING_MARKS].map((pair) => codesOf(pair) as [number, number]));

/** How loosely a dependent is bound to its head. Of a head's two outermost dependents, the looser is split off first. */
export const Looseness = {
  wordPart: 0,
  complement: 1,
  modifier: 2,
  nounSuffix: 3,
  adverbial: 4,
  verbSuffix: 5,
  preposition: 6,
  de: 7,
  aside: 8,
  coordinator: 9,
} as const;

const ON_LEFT: Record<string, number> = {
  cc: Looseness.coordinator,
  case: Looseness.preposition, mark: Looseness.preposition,
  compound: Looseness.wordPart, flat: Looseness.wordPart,
  nmod: Looseness.modifier, amod: Looseness.modifier, nummod: Looseness.modifier,
  det: Looseness.modifier, acl: Looseness.modifier, clf: Looseness.modifier,
};
const ON_RIGHT: Record<string, number> = {
  parataxis: Looseness.aside, discourse: Looseness.aside, dislocated: Looseness.aside,
  appos: Looseness.nounSuffix, acl: Looseness.nounSuffix,
};

interface Relation {
  onLeft: number;
  onRight: number;
  isCase: boolean;
  isCaseOrMark: boolean;
  mayBeDe: boolean;
  isSubject: boolean;
  isConjunct: boolean;
}

const relationOf = remembered((deprel: string): Relation => {
  const base = baseRelation(deprel);
  return {
    onLeft: deprel === 'nmod:tmod' ? Looseness.adverbial : (ON_LEFT[base] ?? Looseness.adverbial),
    onRight: ON_RIGHT[base] ?? Looseness.complement,
    isCase: base === 'case',
    isCaseOrMark: base === 'case' || base === 'mark',
    mayBeDe: ['case', 'mark:rel', 'mark:adv'].includes(deprel),
    isSubject: deprel.includes('subj'),
    isConjunct: deprel === 'conj',
  };
});

/** What the derivation asks about each word of a sentence with a UD tree. Words count from 0. */
export class Words {
  readonly count: number;
  /** -1 for a root. */
  readonly heads: number[] = [];
  readonly relations: Relation[] = [];
  readonly isMark: boolean[] = [];
  readonly isOpening: boolean[] = [];
  /** The other mark of a pair of quotes or brackets, or -1. */
  readonly partners: number[] = [];
  /** The code of a word of one character, else 0. */
  private readonly codes: number[] = [];
  private readonly clauseMarksBefore = [0];
  private readonly upos?: string[];

  constructor({ text, starts, ends, heads, deprels, upos }: Sentence) {
    this.count = starts.length;
    this.upos = upos;
    const unclosed: number[] = [];
    for (let word = 0; word < this.count; word++) {
      const code = ends[word] - starts[word] === 1 ? text.charCodeAt(starts[word]) : 0;
      const isMark = deprels![word] === 'punct';
      const isOpening = isMark && CLOSING_CODES.has(code);
      this.heads.push(heads![word] - 1);
      this.relations.push(relationOf(deprels![word]));
      this.codes.push(code);
      this.isMark.push(isMark);
      this.isOpening.push(isOpening);
      this.clauseMarksBefore.push(this.clauseMarksBefore[word] + (code > 0 && CLAUSE_CODES.has(code) ? 1 : 0));
      this.partners.push(-1);
      if (isOpening) {
        unclosed.push(word);
      } else if (isMark && unclosed.length > 0 && CLOSING_CODES.get(this.codes[unclosed[unclosed.length - 1]]) === code) {
        this.partners[word] = unclosed.pop()!;
        this.partners[this.partners[word]] = word;
      }
    }
  }

  isDe(word: number): boolean {
    return this.relations[word].mayBeDe && PARTICLES_DE.includes(this.codes[word]);
  }

  hasClauseMark(first: number, pastLast: number): boolean {
    return this.clauseMarksBefore[pastLast] > this.clauseMarksBefore[first];
  }

  loosenessOnLeft(word: number): number {
    const relation = this.relations[word];
    // A prefix such as 副 or 非.
    return relation.isCase && this.upos?.[word] === 'PART' ? Looseness.wordPart : relation.onLeft;
  }

  loosenessOnRight(word: number, head: number): number {
    if (this.isDe(word)) return Looseness.de;
    const relation = this.relations[word];
    if (!relation.isCaseOrMark || this.upos?.[word] === 'VERB') return relation.onRight;
    return this.upos?.[head] === 'VERB' || this.upos?.[head] === 'ADJ' ? Looseness.verbSuffix : Looseness.nounSuffix;
  }
}
