export interface Counts {
  gold: number;
  system: number;
  correct: number;
}

/** The three rates are percentages. */
export interface Figure extends Counts {
  precision: number;
  recall: number;
  f1: number;
}

/** One measure's counts, kept by gold sentence so that any group of sentences can be summed. */
export type SentenceCounts = Counts[];

export const zeroCounts = (sentenceCount: number): SentenceCounts =>
  Array.from({ length: sentenceCount }, () => ({ gold: 0, system: 0, correct: 0 }));

export function figureOf(counts: readonly Counts[]): Figure {
  const sum = (key: keyof Counts): number => counts.reduce((total, each) => total + each[key], 0);
  const [gold, system, correct] = [sum('gold'), sum('system'), sum('correct')];
  const percent = (part: number, whole: number): number => (whole > 0 ? (100 * part) / whole : 0);
  const f1 = percent(2 * correct, gold + system);
  return { precision: percent(correct, system), recall: percent(correct, gold), f1, gold, system, correct };
}
