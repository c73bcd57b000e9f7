import { argMax } from '../nn/losses.js';

/**
 * Each word's head in the best tree with one root, crossing arcs allowed (Chu, Liu and Edmonds).
 * Scores are laid out as for `eisner`.
 */
export function maximumSpanningTree(scores: Float64Array, n: number): number[] {
  // A toll on root arcs, above what any tree could gain by a second root, leaves exactly one.
  let toll = 1;
  for (let arc = 0; arc < n * n; arc++) if (scores[arc] > -Infinity) toll += Math.abs(scores[arc]);
  const tolled = scores.slice(0, n * n);
  for (let word = 0; word < n; word++) tolled[word * n + word] -= toll;
  return bestForest(tolled, n);
}

function bestForest(scores: Float64Array, n: number): number[] {
  const heads = Array.from({ length: n }, (_, word) => argMax(scores, word * n, n));
  const cycle = findCycle(heads);
  if (!cycle) return heads;

  // Contract the cycle into node 0. An arc into it is worth what it gains over the cycle's arc that it replaces.
  let size = 1;
  const nodeOf = heads.map((_, word) => (cycle.has(word) ? 0 : size++));
  const contracted = new Float64Array(size * size).fill(-Infinity);
  const original = new Int32Array(size * size);
  for (let word = 0; word < n; word++) {
    const replaced = cycle.has(word) ? scores[word * n + heads[word]] : 0;
    for (let head = 0; head < n; head++) {
      if (head !== word && nodeOf[head] === nodeOf[word]) continue;
      const arc = nodeOf[word] * size + nodeOf[head];
      if (scores[word * n + head] - replaced < contracted[arc]) continue;
      contracted[arc] = scores[word * n + head] - replaced;
      original[arc] = word * n + head;
    }
  }
  bestForest(contracted, size).forEach((head, node) => {
    const arc = original[node * size + head];
    heads[Math.floor(arc / n)] = arc % n;
  });
  return heads;
}

function findCycle(heads: number[]): Set<number> | undefined {
  const reachedFrom = heads.map(() => -1);
  for (let start = 0; start < heads.length; start++) {
    let word = start;
    for (; reachedFrom[word] < 0; word = heads[word]) reachedFrom[word] = start;
    if (reachedFrom[word] !== start || heads[word] === word) continue;
    const cycle = new Set<number>();
    for (; !cycle.has(word); word = heads[word]) cycle.add(word);
    return cycle;
  }
  return undefined;
}
