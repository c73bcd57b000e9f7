import { figureOf } from '../eval/counts.js';
import { marksOf } from '../eval/marks.js';
import type { Sentence, Span } from '../record.js';
import type { Annotator } from '../stage.js';

export type SpanChoice = (span: Span, spans: readonly Span[]) => boolean;

/** F1 of exact spans in percent, with the marks at their ends ignored. `counts` chooses the spans that are scored. */
export function scoreSpans(gold: readonly Sentence[], annotate: Annotator, counts: SpanChoice = () => true): number {
  const system = gold.map((sentence): Sentence => ({ ...sentence, coordinations: undefined }));
  annotate(system);
  return figureOf(gold.map((sentence, number) => {
    const isMark = marksOf(sentence);
    const [wanted, found] = [sentence, system[number]].map(({ coordinations: spans = [] }) =>
      new Set(spans.filter((span) => counts(span, spans)).flatMap((span) => keyWithoutMarks(span, isMark))));
    return { gold: wanted.size, system: found.size, correct: [...found].filter((key) => wanted.has(key)).length };
  })).f1;
}

function keyWithoutMarks([first, pastLast]: Span, isMark: readonly boolean[]): string[] {
  const words = isMark.slice(first, pastLast);
  const [start, last] = [words.indexOf(false), words.lastIndexOf(false)];
  return last > start ? [`${first + start} ${first + last}`] : [];
}
