import type { Sentence, Span } from '../record.js';
import type { Annotator } from '../stage.js';

export type SpanChoice = (span: Span, spans: readonly Span[]) => boolean;

/** F1 of exact spans in percent, with the marks at their ends ignored. `counts` chooses the spans that are scored. */
export function scoreSpans(gold: readonly Sentence[], annotate: Annotator, counts: SpanChoice = () => true): number {
  const system = gold.map((sentence): Sentence => ({ ...sentence, coordinations: undefined }));
  annotate(system);
  const [wanted, found] = [gold, system].map((sentences) => new Set(sentences.flatMap(({ coordinations: spans = [] }, number) =>
    spans.filter((span) => counts(span, spans)).flatMap((span) => withoutMarks(gold[number], span)).map((span) => `${number} ${span}`))));
  const right = [...found].filter((span) => wanted.has(span)).length;
  return (200 * right) / (wanted.size + found.size || 1);
}

function withoutMarks({ text, starts, ends, deprels }: Sentence, [first, pastLast]: Span): Span[] {
  const isMark = (word: number): boolean => (deprels ? deprels[word] === 'punct' : /^\p{P}+$/u.test(text.slice(starts[word], ends[word])));
  while (first < pastLast && isMark(first)) first++;
  while (first < pastLast && isMark(pastLast - 1)) pastLast--;
  return pastLast - first > 1 ? [[first, pastLast]] : [];
}
