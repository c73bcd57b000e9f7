import { legalTransitions } from '../crf/chain.js';
import type { Span } from '../record.js';

/** The first, second, third, fourth, later and last word of a span; a word outside. */
export const TAGS = ['B', 'F', 'G', 'I', 'M', 'E', 'S'] as const;
const [B, , , , M, E, S] = TAGS.keys();

const NEXT_INSIDE: Record<string, string> = { B: 'FE', F: 'GE', G: 'IE', I: 'ME', M: 'ME' };

/** 0 or -Infinity, shaped as a `Chain`'s transitions. B may follow E, so spans can be adjacent. */
export const LEGAL_TRANSITIONS = legalTransitions(TAGS, (from, to) => {
  const inside = from && NEXT_INSIDE[from];
  return inside ? to !== undefined && inside.includes(to) : to === undefined || to === 'B' || to === 'S';
});

/** A tag for each word from `first` up to `pastLast`. The spans lie there, do not overlap, and have two words or more. */
export function spansToTags(spans: readonly Span[], first: number, pastLast: number): number[] {
  const tags = new Array<number>(pastLast - first).fill(S);
  for (const [start, end] of spans) {
    for (let word = start; word < end - 1; word++) tags[word - first] = Math.min(B + word - start, M);
    tags[end - 1 - first] = E;
  }
  return tags;
}

/** The spans of a legal tag sequence that begins at word `first`. */
export function tagsToSpans(tags: ArrayLike<number>, first: number): Span[] {
  const spans: Span[] = [];
  for (let at = 0, start = 0; at < tags.length; at++) {
    if (tags[at] === B) start = at;
    else if (tags[at] === E) spans.push([first + start, first + at + 1]);
  }
  return spans;
}
