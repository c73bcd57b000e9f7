import { CLAUSE_MARKS } from '../formats/marks.js';
import { formsOf, type Sentence, type Span } from '../record.js';
import type { Alignment } from './alignment.js';
import type { SentenceCounts } from './counts.js';

/** A gold sentence's spans and the system's spans that start in it: a key for each, with its first gold word. */
export interface SpanSets {
  gold: Map<string, number>;
  system: Map<string, number>;
}

/** Puts both sides' spans in terms of gold words. Marks at a span's ends are left off, and then a span of one word does not count. */
export function collectSpans(alignment: Alignment, isMark: readonly boolean[], spansOf: (sentence: Sentence) => Span[]): SpanSets[] {
  const { gold, system, boundaries, goldWordAt } = alignment;
  const sets = gold.sentences.map((): SpanSets => ({ gold: new Map(), system: new Map() }));
  const add = (set: Map<string, number>, first: number, pastLast: number): void => {
    while (first < pastLast && isMark[first]) first++;
    while (first < pastLast && isMark[pastLast - 1]) pastLast--;
    if (pastLast - first > 1) set.set(`${first} ${pastLast}`, first);
  };
  gold.sentences.forEach((sentence, number) => {
    const offset = gold.firstWords[number];
    for (const [first, pastLast] of spansOf(sentence)) add(sets[number].gold, offset + first, offset + pastLast);
  });
  system.sentences.forEach((sentence, number) => {
    for (const span of spansOf(sentence)) {
      const [first, pastLast] = span.map((word) => system.firstWords[number] + word);
      const found = sets[gold.sentenceOf[goldWordAt[first]]].system;
      if (boundaries[first] >= 0 && boundaries[pastLast] >= 0) add(found, boundaries[first], boundaries[pastLast]);
      else found.set(`inside a word ${first} ${pastLast}`, goldWordAt[first]);
    }
  });
  return sets;
}

export function countSpans(sets: readonly SpanSets[]): SentenceCounts {
  return sets.map(({ gold, system }) =>
    ({ gold: gold.size, system: system.size, correct: [...system.keys()].filter((key) => gold.has(key)).length }));
}

/** One for each sentence whose spans are all right. */
export function countExact(counts: SentenceCounts): SentenceCounts {
  return counts.map(({ gold, system, correct }) => ({ gold: 1, system: 1, correct: Number(correct === gold && correct === system) }));
}

/** Leaves out the system's spans in clauses that have no true span, as the coordination paper does. */
export function inClausesWithSpans(sets: readonly SpanSets[], goldSentences: readonly Sentence[]): SpanSets[] {
  let clause = 0;
  const clauseOf = goldSentences.flatMap(formsOf).map((form) => (CLAUSE_MARKS.has(form) ? clause++ : clause));
  return sets.map(({ gold, system }) => {
    const holding = new Set([...gold.values()].map((first) => clauseOf[first]));
    return { gold, system: new Map([...system].filter(([, first]) => holding.has(clauseOf[first]))) };
  });
}
