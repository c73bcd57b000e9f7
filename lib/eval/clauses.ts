import { sentenceOfWords } from '../formats/spacing.js';
import { constituentsOf, sortSpans } from '../formats/trees.js';
import { formsOf, type Sentence } from '../record.js';
import { marksOf } from './marks.js';

const MIN_CLAUSE_WORDS = 5;

/** The largest mark-free constituents of five words or more, each as a sentence: the binary-split paper's unit. */
export function clausesOf(sentence: Sentence): Sentence[] {
  const { gapDepths } = sentence;
  if (!gapDepths) return [];
  const isMark = marksOf(sentence);
  const forms = formsOf(sentence);
  const clauses: Sentence[] = [];
  let taken = 0;
  for (const [first, pastLast] of sortSpans(constituentsOf(gapDepths))) {
    if (first < taken || pastLast - first < MIN_CLAUSE_WORDS || isMark.slice(first, pastLast).includes(true)) continue;
    taken = pastLast;
    const clause = sentenceOfWords(forms.slice(first, pastLast));
    const depths = gapDepths.slice(first, pastLast - 1);
    const rootDepth = depths.reduce((a, b) => Math.min(a, b));
    clause.gapDepths = depths.map((depth) => depth - rootDepth);
    clause.xpos = sentence.xpos?.slice(first, pastLast);
    clause.upos = sentence.upos?.slice(first, pastLast);
    clause.deprels = sentence.deprels?.slice(first, pastLast);
    clauses.push(clause);
  }
  return clauses;
}
