import { score } from '../eval/measures.js';
import type { Sentence, Span } from '../record.js';
import type { Annotator } from '../stage.js';

export type SpanChoice = (span: Span, spans: readonly Span[]) => boolean;

/** F1 of the spans that `annotate` finds, in percent. `counts` chooses those that are scored. */
export function scoreSpans(gold: readonly Sentence[], annotate: Annotator, counts: SpanChoice = () => true): number {
  const system = gold.map((sentence): Sentence => ({ ...sentence, coordinations: undefined }));
  annotate(system);
  const chosen = (sentence: Sentence): Sentence =>
    ({ ...sentence, coordinations: (sentence.coordinations ?? []).filter((span, _, spans) => counts(span, spans)) });
  return score(gold.map(chosen), system.map(chosen)).figures.spans!.f1;
}
