// Dynamic programs over a linear chain, apart from whatever gives the scores.
// Emissions are [position][tag], flat; the array may be longer than `length * tagCount`.

export type Scores = Float32Array | Float64Array;

export interface Chain {
  tagCount: number;
  /**
   * [from][to], flat, with `tagCount + 1` of each. The extra one is the sequence's edge: from it to the first tag, and
   * from the last tag to it. -Infinity forbids a step.
   */
  transitions: Scores;
}

/** Derivatives, shaped as the scores are. `emissions` is overwritten; `transitions` is added to, so it can sum a batch. */
export interface ChainGradient {
  emissions: Scores;
  transitions: Scores;
}

/** Transitions of 0 where `isLegal` and -Infinity elsewhere. `undefined` stands for the edge. */
export function legalTransitions<Tag>(tags: readonly Tag[], isLegal: (from?: Tag, to?: Tag) => boolean): Float32Array {
  const states = [...tags, undefined];
  return Float32Array.from(states.flatMap((from) => states.map((to) => (isLegal(from, to) ? 0 : -Infinity))));
}

// Working space that only grows, so that no call allocates it.
let lattice = new Float64Array(0);
function workspace(size: number): Float64Array {
  if (lattice.length < size) lattice = new Float64Array(2 * size);
  return lattice;
}

export function pathScore({ tagCount, transitions }: Chain, emissions: Scores, tags: ArrayLike<number>): number {
  let score = 0;
  let from = tagCount;
  for (let position = 0; position < tags.length; position++) {
    score += transitions[from * (tagCount + 1) + tags[position]] + emissions[position * tagCount + tags[position]];
    from = tags[position];
  }
  return score + transitions[from * (tagCount + 1) + tagCount];
}

/** The tags of the best path. */
export function viterbi({ tagCount, transitions }: Chain, emissions: Scores, length: number): number[] {
  const states = tagCount + 1;
  const best = workspace(length * tagCount);
  for (let tag = 0; tag < tagCount; tag++) best[tag] = transitions[tagCount * states + tag] + emissions[tag];
  for (let row = tagCount; row < length * tagCount; row += tagCount) {
    for (let to = 0; to < tagCount; to++) {
      let top = -Infinity;
      for (let from = 0; from < tagCount; from++) {
        const score = best[row - tagCount + from] + transitions[from * states + to];
        if (score > top) top = score;
      }
      best[row + to] = top + emissions[row + to];
    }
  }
  // Finding each step again on the way back is cheaper than keeping a pointer for every cell.
  const tags = new Array<number>(length).fill(0);
  for (let position = length - 1, to = tagCount; position >= 0; to = tags[position--]) {
    let top = -Infinity;
    for (let from = 0; from < tagCount; from++) {
      const score = best[position * tagCount + from] + transitions[from * states + to];
      if (score > top) {
        top = score;
        tags[position] = from;
      }
    }
  }
  return tags;
}

/**
 * The log partition, for a length of 1 or more. Its gradient goes into `marginals`: each tag's probability at each
 * position, and the expected count of each transition. Rows are rescaled as they go, which needs few exponentials.
 */
export function forwardBackward({ tagCount, transitions }: Chain, emissions: Scores, length: number, marginals: ChainGradient): number {
  const states = tagCount + 1;
  const cells = length * tagCount;
  // Regions of the workspace. The forward rows come first.
  const [local, steps, backward] = [cells, 2 * cells, 2 * cells + states * states];
  const ahead = backward + tagCount;
  const space = workspace(ahead + tagCount);
  for (let step = 0; step < states * states; step++) space[steps + step] = Math.exp(transitions[step]);

  let logPartition = 0;
  for (let row = 0; row < cells; row += tagCount) {
    let top = -Infinity;
    for (let tag = 0; tag < tagCount; tag++) top = Math.max(top, emissions[row + tag]);
    let total = 0;
    for (let to = 0; to < tagCount; to++) {
      let reach = row === 0 ? space[steps + tagCount * states + to] : 0;
      if (row > 0) for (let from = 0; from < tagCount; from++) reach += space[row - tagCount + from] * space[steps + from * states + to];
      space[local + row + to] = Math.exp(emissions[row + to] - top);
      total += space[row + to] = reach * space[local + row + to];
    }
    for (let tag = 0; tag < tagCount; tag++) {
      space[row + tag] /= total;
      space[local + row + tag] /= total;
    }
    logPartition += top + Math.log(total);
  }

  let ending = 0;
  for (let tag = 0; tag < tagCount; tag++) ending += space[cells - tagCount + tag] * space[steps + tag * states + tagCount];
  for (let tag = 0; tag < tagCount; tag++) space[backward + tag] = space[steps + tag * states + tagCount] / ending;
  for (let row = cells - tagCount; row >= 0; row -= tagCount) {
    for (let tag = 0; tag < tagCount; tag++) {
      const probability = space[row + tag] * space[backward + tag];
      marginals.emissions[row + tag] = probability;
      if (row === cells - tagCount) marginals.transitions[tag * states + tagCount] += probability;
      if (row === 0) marginals.transitions[tagCount * states + tag] += probability;
      space[ahead + tag] = space[backward + tag] * space[local + row + tag];
    }
    for (let from = 0; row > 0 && from < tagCount; from++) {
      let total = 0;
      for (let to = 0; to < tagCount; to++) {
        const onward = space[steps + from * states + to] * space[ahead + to];
        marginals.transitions[from * states + to] += space[row - tagCount + from] * onward;
        total += onward;
      }
      space[backward + from] = total;
    }
  }
  return logPartition + Math.log(ending);
}

/** The negative log likelihood of `gold`, and its gradient. */
export function likelihoodLoss(chain: Chain, emissions: Scores, gold: ArrayLike<number>, gradient: ChainGradient): number {
  const loss = forwardBackward(chain, emissions, gold.length, gradient) - pathScore(chain, emissions, gold);
  addPath(chain, gold, -1, gradient);
  return loss;
}

/** How far the best path scores above `gold`, and the gradient of that: the structured perceptron's update. */
export function perceptronLoss(chain: Chain, emissions: Scores, gold: ArrayLike<number>, gradient: ChainGradient): number {
  const best = viterbi(chain, emissions, gold.length);
  gradient.emissions.fill(0, 0, gold.length * chain.tagCount);
  addPath(chain, best, 1, gradient);
  addPath(chain, gold, -1, gradient);
  return pathScore(chain, emissions, best) - pathScore(chain, emissions, gold);
}

function addPath({ tagCount }: Chain, tags: ArrayLike<number>, amount: number, gradient: ChainGradient): void {
  let from = tagCount;
  for (let position = 0; position < tags.length; position++) {
    gradient.emissions[position * tagCount + tags[position]] += amount;
    gradient.transitions[from * (tagCount + 1) + tags[position]] += amount;
    from = tags[position];
  }
  gradient.transitions[from * (tagCount + 1) + tagCount] += amount;
}
