import { constituentsOf } from '../formats/trees.js';
import { formsOf, type Sentence } from '../record.js';
import { Alignment, type PlaceFinder } from './alignment.js';
import { figureOf, type Figure, type SentenceCounts } from './counts.js';
import { marksOf } from './marks.js';
import { collectSpans, countExact, countSpans, inClausesWithSpans } from './span-measures.js';
import { countWords, sameHead, sameLabel, type Agreement } from './word-measures.js';

export type { Figure } from './counts.js';

export const MEASURE_NAMES = [
  'words', 'unseenWords', 'xpos', 'upos', 'uas', 'las', 'uasNoPunct', 'lasNoPunct', 'brackets', 'exactTrees', 'spans', 'spansInClause',
] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];

/** The measures for which both gold and the system have the annotation. */
export type Figures = Partial<Record<MeasureName, Figure>>;

export interface Group {
  sentences: number;
  figures: Figures;
}

export interface Scores extends Group {
  /** The gold sentences that have a word which is not known, and the others. Present if `isKnown` is given. */
  withUnseen?: Group;
  withoutUnseen?: Group;
}

export interface ScoreOptions {
  /** Whether the system saw this word in training. */
  isKnown?: (form: string) => boolean;
  /** Names the places where the two texts differ. */
  placeOf?: PlaceFinder;
}

type Annotation = 'starts' | 'xpos' | 'upos' | 'heads' | 'deprels' | 'gapDepths' | 'coordinations';

/** Scores `system` against `gold`. They must hold the same characters, but may differ in words and in sentences. */
export function score(gold: readonly Sentence[], system: readonly Sentence[], { isKnown, placeOf }: ScoreOptions = {}): Scores {
  const measures = countAll(new Alignment(gold, system, placeOf), isKnown);
  const group = (isMember: (sentence: Sentence, number: number) => boolean): Group => {
    const figures: Figures = {};
    for (const { name, needs, counts } of measures) {
      // A gold sentence that lacks an annotation says nothing about it.
      const chosen = counts.filter((_, number) => gold[number][needs] !== undefined && isMember(gold[number], number));
      if (chosen.length > 0) figures[name] = figureOf(chosen);
    }
    return { sentences: gold.filter(isMember).length, figures };
  };
  const all = group(() => true);
  if (!isKnown) return all;
  const hasUnseen = gold.map((sentence) => formsOf(sentence).some((form) => !isKnown(form)));
  return { ...all, withUnseen: group((_, number) => hasUnseen[number]), withoutUnseen: group((_, number) => !hasUnseen[number]) };
}

interface Measure {
  name: MeasureName;
  needs: Annotation;
  counts: SentenceCounts;
}

function countAll(alignment: Alignment, isKnown?: (form: string) => boolean): Measure[] {
  const gold = alignment.gold.sentences;
  const system = alignment.system.sentences;
  const measures: Measure[] = [];
  const has = (annotation: Annotation): boolean =>
    [gold, system].every((sentences) => sentences.some((sentence) => sentence[annotation]));
  const add = (name: MeasureName, needs: Annotation, counts: SentenceCounts): number => measures.push({ name, needs, counts });
  const choose = (chosenIn: (sentence: Sentence) => boolean[]): { gold: boolean[]; system: boolean[] } =>
    ({ gold: gold.flatMap(chosenIn), system: system.flatMap(chosenIn) });
  const isMark = gold.flatMap(marksOf);

  add('words', 'starts', countWords(alignment, () => true));
  if (isKnown) {
    const unseen = choose((sentence) => formsOf(sentence).map((form) => !isKnown(form)));
    add('unseenWords', 'starts', countWords(alignment, () => true, unseen));
  }
  for (const tags of ['xpos', 'upos'] as const) if (has(tags)) add(tags, tags, countWords(alignment, sameLabel(alignment, tags)));

  if (has('heads')) {
    const [unlabelled, sameRelation] = [sameHead(alignment), sameLabel(alignment, 'deprels')];
    const labelled: Agreement = (goldWord, systemWord) => unlabelled(goldWord, systemWord) && sameRelation(goldWord, systemWord);
    const noMarks = choose((sentence) => marksOf(sentence).map((mark) => !mark));
    add('uas', 'heads', countWords(alignment, unlabelled));
    if (has('deprels')) add('las', 'deprels', countWords(alignment, labelled));
    add('uasNoPunct', 'heads', countWords(alignment, unlabelled, noMarks));
    if (has('deprels')) add('lasNoPunct', 'deprels', countWords(alignment, labelled, noMarks));
  }
  if (has('gapDepths')) {
    const brackets = countSpans(collectSpans(alignment, isMark, ({ gapDepths }) => constituentsOf(gapDepths ?? [])));
    add('brackets', 'gapDepths', brackets);
    add('exactTrees', 'gapDepths', countExact(brackets));
  }
  if (has('coordinations')) {
    const spans = collectSpans(alignment, isMark, ({ coordinations }) => coordinations ?? []);
    add('spans', 'coordinations', countSpans(spans));
    add('spansInClause', 'coordinations', countSpans(inClausesWithSpans(spans, gold)));
  }
  return measures;
}
