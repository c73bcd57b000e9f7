import { marksOf } from '../eval/marks.js';
import { excerpt } from '../excerpt.js';
import { formsOf, type Sentence } from '../record.js';
import type { Annotator } from '../stage.js';
import type { Corpus } from '../train/job.js';
import { coordinationLimits } from './top-down.js';

const SAMPLE_WORDS = 20_000;
const STRAY_MARKS = 0.002;
/** From the tightest joint to the loosest. */
const JOINTS = ['、', '，,', '：:', '；;', '。！!？?'];

/** Whether the corpus is of clauses with no marks, as the binary-split paper's was. */
export async function isMarkFree(corpus: Corpus): Promise<boolean> {
  let [words, marks] = [0, 0];
  for await (const lot of corpus.once()) {
    const flags = lot.flatMap(marksOf);
    marks += flags.filter(Boolean).length;
    if ((words += flags.length) >= SAMPLE_WORDS) break;
  }
  return marks <= STRAY_MARKS * words;
}

/** For a splitter that has never seen a mark: rules split at the marks, and it splits what lies between them. */
export function betweenMarks(split: Annotator): Annotator {
  return (sentences) => {
    const pieces: { piece: Sentence; depths: number[]; from: number; depth: number }[] = [];
    for (const sentence of sentences) {
      const [isMark, forms, widestSplit] = [marksOf(sentence), formsOf(sentence), coordinationLimits([sentence])];
      const depths = (sentence.gapDepths = forms.slice(1).map(() => 0));
      const open = [[0, forms.length, 0]];
      for (const [from, to, depth] of open) {
        const gap = markGap(isMark, forms, from, to, (at) => to - from <= widestSplit[at]);
        if (gap === undefined) {
          pieces.push({ piece: excerpt(sentence, from, to), depths, from, depth });
        } else {
          depths[gap] = depth;
          open.push([from, gap + 1, depth + 1], [gap + 1, to, depth + 1]);
        }
      }
    }
    split(pieces.map(({ piece }) => piece));
    for (const { piece, depths, from, depth } of pieces) piece.gapDepths!.forEach((below, gap) => (depths[from + gap] = depth + below));
  };
}

/** A mark at either end comes off first. Then the split is after the first of the loosest marks, or before an opening one. */
function markGap(isMark: boolean[], forms: string[], from: number, to: number, isAllowed: (gap: number) => boolean): number | undefined {
  const choices: [gap: number, looseness: number][] = [];
  for (let word = from; word < to && to - from > 1; word++) {
    if (!isMark[word]) continue;
    if (word === to - 1) choices.push([word - 1, JOINTS.length + 1]);
    else if (word === from) choices.push([word, JOINTS.length]);
    else choices.push([/^[\p{Ps}\p{Pi}]/u.test(forms[word]) ? word - 1 : word, JOINTS.findIndex((marks) => marks.includes(forms[word]))]);
  }
  return choices.filter(([gap]) => isAllowed(gap)).sort((a, b) => b[1] - a[1])[0]?.[0];
}
