import { rangesOf } from '../nn/layers.js';
import { wordCount } from '../nn/word-inputs.js';
import type { Sentence } from '../record.js';

// The words of a batch are rows, sentence after sentence. Gap r is the one after row r.

/** A constituent of three words or more: the rows `from` up to `to`. */
export interface Rows {
  from: number;
  to: number;
}

export interface GapChooser<Node extends Rows> {
  /** The sentences that have a choice of gap. */
  sentences: Node[];
  /** Called once for each level of the trees, before its gaps are scored. */
  prepare(level: Node[]): void;
  score(node: Node, gap: number): number;
  /** Adds the sides of `gap` that have a choice to `open`. */
  split(node: Node, gap: number, open: Node[]): void;
}

/** Splits every sentence at its best gap, then every side, a level at a time. A coordination is always a constituent. */
export function splitTopDown<Node extends Rows>(batch: Sentence[], chooser: GapChooser<Node>): void {
  const widestSplit = coordinationLimits(batch);
  const depths = new Int32Array(widestSplit.length);
  for (let level = chooser.sentences; level.length > 0;) {
    chooser.prepare(level);
    const next: Node[] = [];
    for (const node of level) {
      const { from, to } = node;
      let best = from;
      let bestScore = -Infinity;
      for (let gap = from; gap < to - 1; gap++) {
        const score = to - from <= widestSplit[gap] ? chooser.score(node, gap) : -Infinity;
        if (score <= bestScore) continue;
        best = gap;
        bestScore = score;
      }
      for (let gap = from; gap < to - 1; gap++) if (gap !== best) depths[gap]++;
      chooser.split(node, best, next);
    }
    level = next;
  }
  let row = 0;
  for (const sentence of batch) {
    sentence.gapDepths = sentence.starts.slice(1).map(() => depths[row++]);
    row++;
  }
}

/** For each gap, the size of the smallest coordination around it: no larger constituent may be split there. */
export function coordinationLimits(batch: Sentence[]): Int32Array {
  const ranges = rangesOf(batch.map(wordCount));
  const limits = new Int32Array(ranges[ranges.length - 1]).fill(2 ** 30);
  batch.forEach(({ coordinations = [] }, index) => {
    // Outer spans come first, so inner ones overwrite them.
    for (const [first, pastLast] of coordinations) limits.fill(pastLast - first, ranges[2 * index] + first, ranges[2 * index] + pastLast - 1);
  });
  return limits;
}
