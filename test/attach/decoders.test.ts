import { describe, expect, test } from 'vitest';
import { eisner, treePartition } from '../../lib/attach/eisner.js';
import { headChoiceLoss, likelihoodLoss, marginLoss } from '../../lib/attach/loss.js';
import { maximumSpanningTree } from '../../lib/attach/mst.js';
import { Arcs } from '../../lib/attach/network.js';
import { isProjectiveTree, madeProjective } from '../../lib/attach/projective.js';
import { seededRandom } from '../../lib/random.js';
import { expectGradient, randomFloats } from '../nn/numeric.js';

const assignments = (n) => Array.from({ length: n ** n }, (_, code) => Array.from({ length: n }, (__, word) => Math.floor(code / n ** word) % n));
const ancestors = (heads, word) => heads.map(() => (word = heads[word]));
const rootsOf = (heads) => heads.filter((head, word) => head === word);
const isTree = (heads) => rootsOf(heads).length === 1 && heads.every((_, word) => ancestors(heads, word).includes(rootsOf(heads)[0]));
const isProjective = (heads) => heads.every((head, word) =>
  heads.every((_, between) => between <= Math.min(head, word) || between >= Math.max(head, word) || ancestors(heads, between).includes(head)));
const scoreOf = (scores, heads) => heads.reduce((sum, head, word) => sum + scores[word * heads.length + head], 0);

describe.each([1, 2, 3, 4, 5, 6])('over %i words', (n) => {
  const all = assignments(n);
  const trees = all.filter(isTree);
  const projective = trees.filter(isProjective);
  const random = seededRandom(n);
  // Every second sample forbids some arcs, as pruning does, and keeps one projective tree whole.
  const samples = Array.from({ length: 30 }, (_, index) => {
    const kept = projective[Math.floor(random() * projective.length)];
    return Float64Array.from(randomFloats(n * n, random, 4), (score, arc) =>
      (index % 2 && kept[Math.floor(arc / n)] !== arc % n && random() < 0.5 ? -Infinity : score));
  });
  const best = (scores, candidates) => candidates.reduce((a, b) => (scoreOf(scores, b) > scoreOf(scores, a) ? b : a));

  test('Eisner finds the best projective tree', () => {
    for (const scores of samples) expect(eisner(scores, n)).toEqual(best(scores, projective));
  });

  test('MST finds the best tree with one root', () => {
    for (const scores of samples) expect(maximumSpanningTree(scores, n)).toEqual(best(scores, trees));
  });

  test('the partition sums all projective trees, and the marginals are its gradient', () => {
    for (const scores of samples) {
      const marginals = new Float64Array(n * n);
      const total = projective.reduce((sum, heads) => sum + Math.exp(scoreOf(scores, heads)), 0);
      expect(treePartition(scores, n, marginals)).toBeCloseTo(Math.log(total), 9);
      expectGradient(scores, marginals, () => treePartition(scores, n, new Float64Array(n * n)), { step: 1e-5, tolerance: 1e-6 });
    }
  });

  test('projective trees are told from all other heads, and lifting makes one', () => {
    expect(all.filter(isProjectiveTree)).toEqual(projective);
    for (const heads of projective) expect(madeProjective(heads)).toEqual(heads);
    expect(trees.map(madeProjective).every((heads) => isTree(heads) && isProjective(heads))).toBe(true);
  });
});

test('Eisner says when the allowed arcs make no tree', () => {
  expect(eisner(Float64Array.of(-Infinity, 1, 1, -Infinity), 2)).toBeUndefined();
});

test.each([
  ['head choice', headChoiceLoss], ['tree likelihood', likelihoodLoss],
  ['Eisner margin', marginLoss(eisner)], ['MST margin', marginLoss(maximumSpanningTree)],
])('the %s loss has the gradient of its value', (_, lossOf) => {
  const random = seededRandom(8);
  // The second sentence of a batch: rows 1 to 5.
  const goldHeadRows = [0, 2, 2, 4, 2];
  const arcs = new Arcs();
  const firstArc = [0, 0];
  for (let row = 1; row < 5; row++) {
    for (let head = 1; head < 5; head++) if (head === goldHeadRows[row] || random() < 0.7) arcs.add(row, head, 1, 5);
    firstArc.push(arcs.length);
  }
  const scores = (rows, stride) => ({ values: randomFloats(rows * stride, random), gradient: new Float32Array(rows * stride), stride });
  const batch = { coarse: scores(5, 4), fine: scores(arcs.length, 3), relationCount: 3, arcs, firstArc, goldHeadRows, goldRelations: [0, 1, 0, 2, 1] };
  expect(lossOf(batch, 1, 5)).toBeGreaterThan(0);
  const gradients = [batch.coarse, batch.fine].map(({ gradient }) => gradient.slice());
  [batch.coarse, batch.fine].forEach(({ values }, index) => expectGradient(values, gradients[index], () => lossOf(batch, 1, 5), { step: 1e-3 }));
});
