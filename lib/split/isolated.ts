// The binary-split paper's setting: a model reads each constituent as if it were a sentence, and sees nothing outside it.
import { excerpt } from '../excerpt.js';
import { constituentsOf } from '../formats/trees.js';
import { wordCount } from '../nn/word-inputs.js';
import type { Sentence } from '../record.js';
import type { Annotator } from '../stage.js';
import { splitTopDown, type Rows } from './top-down.js';

export interface Sample extends Sentence {
  /** The true split: after this word. */
  gap: number;
}

/** A constituent that a model is asked about, and gives a score for each gap. */
export interface Question extends Sentence {
  scores: number[];
}

interface Node extends Rows {
  question: Question;
}

/** Every constituent of three words or more. */
export function samplesOf(sentence: Sentence): Sample[] {
  return constituentsOf(sentence.gapDepths!).flatMap(([first, pastLast], gap) =>
    (pastLast - first > 2 ? [{ ...excerpt(sentence, first, pastLast), gap: gap - first }] : []));
}

export function isolatedSplitter(answer: (questions: Question[]) => void): Annotator {
  const nodesOf = (sentence: Sentence, first: number, pastLast: number, from: number): Node[] =>
    (pastLast - first > 2 ? [{ from, to: from + pastLast - first, question: { ...excerpt(sentence, first, pastLast), scores: [] } }] : []);
  return (sentences) => {
    let row = 0;
    splitTopDown<Node>(sentences, {
      sentences: sentences.flatMap((sentence) => nodesOf(sentence, 0, wordCount(sentence), (row += wordCount(sentence)) - wordCount(sentence))),
      prepare: (level) => answer(level.map(({ question }) => question)),
      score: ({ from, question }, gap) => question.scores[gap - from],
      split({ from, to, question }, gap, open) {
        open.push(...nodesOf(question, 0, gap + 1 - from, from), ...nodesOf(question, gap + 1 - from, to - from, gap + 1));
      },
    });
  };
}

/** A value for each gap of a sentence. */
export function perGap(sentence: Sentence, valueAt: (gap: number) => number): number[] {
  return Array.from({ length: wordCount(sentence) - 1 }, (_, gap) => valueAt(gap));
}
