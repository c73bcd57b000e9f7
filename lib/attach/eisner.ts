// Projective trees with one root. Arc scores are [dependent][head], flat, for n words counted from 0.
// A word that is its own head is the root, so the diagonal holds the root scores. -Infinity forbids an arc.
//
// Both charts are [head][far end]. A complete span is a head with all its descendants on one side;
// an incomplete one is an arc from the head to the far end, with everything between them attached.

let workspace = new Float64Array(0);
function charts(count: number, n: number): Float64Array[] {
  if (workspace.length < count * n * n) workspace = new Float64Array(2 * count * n * n);
  workspace.fill(0, 0, count * n * n);
  return Array.from({ length: count }, (_, index) => workspace.subarray(index * n * n, (index + 1) * n * n));
}

/**
 * Each word's head in the best tree, or undefined if the allowed arcs make none.
 * Only allowed arcs are visited, so a few heads for each word take quadratic time, not cubic.
 */
export function eisner(scores: Float64Array, n: number): number[] | undefined {
  // `reached` lists, for each head, the far ends of its incomplete spans so far: outwards from the head's own cell.
  const [complete, incomplete, completeCut, incompleteCut, reached] = charts(5, n);
  const [leftCount, rightCount] = [new Int32Array(n), new Int32Array(n)];
  for (let width = 1; width < n; width++) {
    for (let left = 0, right = width; right < n; left++, right++) {
      const leftRow = left * n, rightRow = right * n;
      const rightward = scores[rightRow + left], leftward = scores[leftRow + right];
      if (rightward > -Infinity || leftward > -Infinity) {
        let best = -Infinity, cut = left;
        for (let at = left; at < right; at++) {
          const score = complete[leftRow + at] + complete[rightRow + at + 1];
          if (score <= best) continue;
          best = score;
          cut = at;
        }
        incompleteCut[leftRow + right] = incompleteCut[rightRow + left] = cut;
        if ((incomplete[leftRow + right] = best + rightward) > -Infinity) reached[leftRow + left + ++rightCount[left]] = right;
        if ((incomplete[rightRow + left] = best + leftward) > -Infinity) reached[rightRow + right - ++leftCount[right]] = left;
      }
      completeSpan(left, right, leftRow + left + 1, rightCount[left]);
      completeSpan(right, left, rightRow + right - leftCount[right], leftCount[right]);
    }
  }

  function completeSpan(head: number, end: number, firstReached: number, count: number): void {
    let best = -Infinity;
    for (let index = firstReached; index < firstReached + count; index++) {
      const dependent = reached[index] | 0;
      const score = incomplete[head * n + dependent] + complete[dependent * n + end];
      if (score <= best) continue;
      best = score;
      completeCut[head * n + end] = dependent;
    }
    complete[head * n + end] = best;
  }

  const rooted = (word: number): number => scores[word * n + word] + complete[word * n] + complete[word * n + n - 1];
  let root = 0;
  for (let word = 1; word < n; word++) if (rooted(word) > rooted(root)) root = word;
  if (rooted(root) === -Infinity) return undefined;

  const heads = new Array<number>(n).fill(root);
  const spans = [root, 0, root, n - 1];
  while (spans.length > 0) {
    const [end, head] = [spans.pop()!, spans.pop()!];
    if (end === head) continue;
    const dependent = completeCut[head * n + end];
    const cut = incompleteCut[head * n + dependent];
    heads[dependent] = head;
    spans.push(dependent, end, Math.min(head, dependent), cut, Math.max(head, dependent), cut + 1);
  }
  return heads;
}

/** The log of the summed exponentials of all trees' scores. Its gradient, each arc's probability, goes into `marginals`. */
export function treePartition(scores: Float64Array, n: number, marginals: Float64Array): number {
  const [weights, complete, incomplete, dComplete, dIncomplete] = charts(5, n);
  // Products of weights need no logarithms. With each word's best arc at 1, they stay in range for 200 words.
  let shift = 0;
  for (let word = 0; word < n; word++) {
    let best = -Infinity;
    for (let arc = word * n; arc < (word + 1) * n; arc++) best = Math.max(best, scores[arc]);
    for (let arc = word * n; arc < (word + 1) * n; arc++) if (scores[arc] > -Infinity) weights[arc] = Math.exp(scores[arc] - best);
    complete[word * n + word] = 1;
    shift += best;
  }

  for (let width = 1; width < n; width++) {
    for (let left = 0, right = width; right < n; left++, right++) {
      const leftRow = left * n, rightRow = right * n;
      if (weights[rightRow + left] > 0 || weights[leftRow + right] > 0) {
        let sum = 0;
        for (let at = left; at < right; at++) sum += complete[leftRow + at] * complete[rightRow + at + 1];
        incomplete[leftRow + right] = sum * weights[rightRow + left];
        incomplete[rightRow + left] = sum * weights[leftRow + right];
      }
      let rightward = 0, leftward = 0;
      for (let at = left; at < right; at++) {
        rightward += incomplete[leftRow + at + 1] * complete[(at + 1) * n + right];
        leftward += incomplete[rightRow + at] * complete[at * n + left];
      }
      complete[leftRow + right] = rightward;
      complete[rightRow + left] = leftward;
    }
  }
  let total = 0;
  for (let root = 0; root < n; root++) total += weights[root * n + root] * complete[root * n] * complete[root * n + n - 1];

  // The same steps in reverse carry back the derivative of log(total).
  for (let root = 0; root < n; root++) {
    const [first, last, weight] = [root * n, root * n + n - 1, weights[root * n + root] / total];
    marginals[root * n + root] = weight * complete[first] * complete[last];
    dComplete[first] += weight * complete[last];
    dComplete[last] += weight * complete[first];
  }
  for (let width = n - 1; width > 0; width--) {
    for (let left = 0, right = width; right < n; left++, right++) {
      const leftRow = left * n, rightRow = right * n;
      const dRightward = dComplete[leftRow + right], dLeftward = dComplete[rightRow + left];
      for (let at = left; dRightward > 0 && at < right; at++) {
        dIncomplete[leftRow + at + 1] += dRightward * complete[(at + 1) * n + right];
        dComplete[(at + 1) * n + right] += dRightward * incomplete[leftRow + at + 1];
      }
      for (let at = left; dLeftward > 0 && at < right; at++) {
        dIncomplete[rightRow + at] += dLeftward * complete[at * n + left];
        dComplete[at * n + left] += dLeftward * incomplete[rightRow + at];
      }
      marginals[rightRow + left] = dIncomplete[leftRow + right] * incomplete[leftRow + right];
      marginals[leftRow + right] = dIncomplete[rightRow + left] * incomplete[rightRow + left];
      const dJoined = dIncomplete[leftRow + right] * weights[rightRow + left] + dIncomplete[rightRow + left] * weights[leftRow + right];
      for (let at = left; dJoined > 0 && at < right; at++) {
        dComplete[leftRow + at] += dJoined * complete[rightRow + at + 1];
        dComplete[rightRow + at + 1] += dJoined * complete[leftRow + at];
      }
    }
  }
  return shift + Math.log(total);
}
