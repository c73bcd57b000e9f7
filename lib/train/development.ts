import { score, type MeasureName } from '../eval/measures.js';
import type { Sentence } from '../record.js';
import type { Annotator } from '../stage.js';

type Analysis = 'xpos' | 'upos' | 'heads' | 'deprels' | 'coordinations' | 'gapDepths';

/** Hides analyses from a model, lets it fill them in, and returns the mean F1 of the measures that the gold data allows. */
export function developmentScore(gold: Sentence[], hidden: Analysis[], annotate: Annotator, measures: MeasureName[]): number {
  const system = gold.map((sentence) => ({ ...sentence, ...Object.fromEntries(hidden.map((field) => [field, undefined])) }));
  annotate(system);
  const { figures } = score(gold, system);
  const found = measures.flatMap((name) => figures[name]?.f1 ?? []);
  return found.reduce((sum, f1) => sum + f1, 0) / found.length;
}
