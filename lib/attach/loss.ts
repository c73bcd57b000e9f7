import type { Scores } from '../nn/layers.js';
import { argMax, logSumExp, probabilityOf, softmaxLoss } from '../nn/losses.js';
import { treePartition } from './eisner.js';
import type { Arcs } from './network.js';

/** A batch's scores and its gold arcs. The arcs of row r are those from `firstArc[r]` up to `firstArc[r + 1]`. */
export interface ScoredBatch {
  coarse?: Scores;
  fine: Scores;
  relationCount: number;
  arcs: Arcs;
  firstArc: number[];
  /** For each row. */
  goldHeadRows: number[];
  goldRelations: number[];
}

/** Each loss is for the sentence in the rows `from` up to `to`, and adds its gradient. */
export type TreeLoss = (batch: ScoredBatch, from: number, to: number) => number;

/** Teaches the pruning pass to choose each word's head by itself. */
export const headChoiceLoss: TreeLoss = ({ coarse, goldHeadRows }, from, to) => {
  let loss = 0;
  for (let row = from; coarse && row < to; row++) loss += softmaxLoss(coarse, row * coarse.stride, to - from, goldHeadRows[row] - from);
  return loss;
};

/** The negative log likelihood of the labelled gold tree among all the projective trees of the candidate arcs. */
export const likelihoodLoss: TreeLoss = (batch, from, to) => {
  const { fine, relationCount, arcs, firstArc } = batch;
  const n = to - from;
  const totals: number[] = [];
  const scores = arcMatrix(batch, from, to, (arc) => (totals[arc - firstArc[from]] = logSumExp(fine.values, arc * fine.stride, relationCount)));
  const marginals = new Float64Array(n * n);
  const logPartition = treePartition(scores, n, marginals);
  // Only a long sentence, far from anything the network yet believes, leaves the range of a double.
  if (!Number.isFinite(logPartition) || !marginals.every(Number.isFinite)) return 0;

  for (let arc = firstArc[from]; arc < firstArc[to]; arc++) {
    const probability = marginals[(arcs.dependents[arc] - from) * n + arcs.heads[arc] - from];
    const shift = Math.log(probability) - totals[arc - firstArc[from]];
    for (let at = arc * fine.stride; at < arc * fine.stride + relationCount; at++) {
      fine.gradient[at] += probabilityOf(fine.values[at] + shift);
    }
    coarseScore(batch, arc, from, probabilityOf(Math.log(probability)));
  }
  return logPartition - goldScore(batch, from, to);
};

/** How far the best tree, with a point added for each wrong arc or relation, scores above the gold one. */
export function marginLoss(decode: (scores: Float64Array, n: number) => number[] | undefined): TreeLoss {
  return (batch, from, to) => {
    const { fine, relationCount, arcs, goldHeadRows, goldRelations } = batch;
    const rivals: { relation: number; score: number }[] = [];
    const scores = arcMatrix(batch, from, to, (arc) => {
      const row = arcs.dependents[arc];
      const costed = fine.values.slice(arc * fine.stride, arc * fine.stride + relationCount).map((score) => score + 1);
      if (arcs.heads[arc] === goldHeadRows[row]) costed[goldRelations[row]] -= 1;
      const relation = argMax(costed, 0, relationCount);
      return (rivals[arc] = { relation, score: costed[relation] }).score;
    });
    let best = 0;
    // The gold tree is among the candidates, so there is a tree.
    decode(scores, to - from)!.forEach((head, word) => {
      const arc = arcs.heads.indexOf(from + head, batch.firstArc[from + word]);
      fine.gradient[arc * fine.stride + rivals[arc].relation] += 1;
      best += rivals[arc].score + coarseScore(batch, arc, from, 1);
    });
    return best - goldScore(batch, from, to);
  };
}

/** Scores as the decoders take them. Arcs that are not candidates are forbidden. */
function arcMatrix(batch: ScoredBatch, from: number, to: number, fineScore: (arc: number) => number): Float64Array {
  const { arcs, firstArc } = batch;
  const n = to - from;
  const scores = new Float64Array(n * n).fill(-Infinity);
  for (let arc = firstArc[from]; arc < firstArc[to]; arc++) {
    scores[(arcs.dependents[arc] - from) * n + arcs.heads[arc] - from] = fineScore(arc) + coarseScore(batch, arc, from, 0);
  }
  return scores;
}

/** Returns an arc's coarse score, and adds `slope` to its gradient. */
function coarseScore({ coarse, arcs }: ScoredBatch, arc: number, from: number, slope: number): number {
  if (!coarse) return 0;
  const at = arcs.dependents[arc] * coarse.stride + arcs.heads[arc] - from;
  coarse.gradient[at] += slope;
  return coarse.values[at];
}

/** Returns the gold tree's score, and subtracts its gradient. */
function goldScore(batch: ScoredBatch, from: number, to: number): number {
  const { fine, arcs, firstArc, goldHeadRows, goldRelations } = batch;
  let score = 0;
  for (let row = from; row < to; row++) {
    const arc = arcs.heads.indexOf(goldHeadRows[row], firstArc[row]);
    fine.gradient[arc * fine.stride + goldRelations[row]] -= 1;
    score += fine.values[arc * fine.stride + goldRelations[row]] + coarseScore(batch, arc, from, -1);
  }
  return score;
}
