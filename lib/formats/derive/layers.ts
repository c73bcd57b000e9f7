import { projectiveForest } from './projective.js';
import { Looseness, type Words } from './words.js';

/**
 * The binary tree over the words that are not marks, built from the leaves up.
 * A node below `words.count` is that word. The arrays are indexed by node.
 */
export class Layers {
  readonly left: number[] = [];
  readonly right: number[] = [];
  /** The node's first and last word. */
  readonly first: number[] = [];
  readonly last: number[] = [];
  readonly isCoordination: boolean[] = [];
  /** A sentence of marks alone has a leaf here. */
  readonly root: number;
  private readonly dependents: number[][];
  /** For each word, the node that holds it and everything under it. */
  private readonly phrases: number[] = [];

  constructor(private readonly words: Words) {
    for (let word = 0; word < words.count; word++) this.phrases.push(this.addNode(word, word, word, word));
    const { dependents, topDown } = projectiveForest(words);
    this.dependents = dependents;
    for (let rank = topDown.length - 1; rank > 0; rank--) {
      const head = topDown[rank];
      if (dependents[head].length > 0) this.phrases[head] = this.phraseOf(head);
    }
    const roots = dependents[words.count].map((word) => this.phrases[word]);
    this.root = roots.length > 0 ? this.chain(roots) : 0;
  }

  isLeaf(node: number): boolean {
    return node < this.words.count;
  }

  private phraseOf(head: number): number {
    const own = this.dependents[head];
    let leftCount = 0;
    let firstConjunct = -1;
    let lastConjunct = -1;
    for (let index = 0; index < own.length; index++) {
      if (own[index] < head) leftCount++;
      else if (this.words.relations[own[index]].isConjunct) {
        if (firstConjunct < 0) firstConjunct = index;
        lastConjunct = index;
      }
    }
    if (firstConjunct < 0) return this.surround(head, head, 0, leftCount, leftCount, own.length);

    const sharedCount = this.countShared(head, leftCount, own[firstConjunct]);
    const conjuncts = [this.surround(head, head, sharedCount, leftCount, leftCount, firstConjunct)];
    for (const word of own.slice(firstConjunct, lastConjunct + 1)) {
      // A dependent that stands between two conjuncts goes with the earlier.
      conjuncts.push(this.words.relations[word].isConjunct ? this.phrases[word] : this.join(conjuncts.pop()!, this.phrases[word]));
    }
    return this.surround(this.coordinate(conjuncts), head, 0, sharedCount, lastConjunct + 1, own.length);
  }

  /** Wraps `core` in two ranges of the head's dependents. From the outside in, the looser side comes off first, the left on a tie. */
  private surround(core: number, head: number, leftFrom: number, leftTo: number, rightFrom: number, rightTo: number): number {
    const { words } = this;
    const own = this.dependents[head];
    const outsideIn: number[] = [];
    while (leftFrom < leftTo || rightFrom < rightTo) {
      const takesLeft = rightFrom === rightTo
        || (leftFrom < leftTo && words.loosenessOnLeft(own[leftFrom]) >= words.loosenessOnRight(own[rightTo - 1], head));
      outsideIn.push(own[takesLeft ? leftFrom++ : --rightTo]);
    }
    for (let layer = outsideIn.length - 1; layer >= 0; layer--) {
      const word = outsideIn[layer];
      core = word < head ? this.join(this.phrases[word], core) : this.join(core, this.phrases[word]);
    }
    return core;
  }

  /**
   * UD hangs what the conjuncts share on the first of them. Counts those left dependents: all outside the ones that are its alone,
   * by being part of its word, standing inside its quotes or brackets, or having a parallel before the second conjunct.
   */
  private countShared(head: number, leftCount: number, second: number): number {
    const { partners } = this.words;
    const parallels = this.dependents[second].filter((word) => word < second).map((word) => this.roleOf(word));
    let opening = 0;
    while (opening < head && !(partners[opening] > head && partners[opening] < second)) opening++;
    let sharedCount = leftCount;
    for (; sharedCount > 0; sharedCount--) {
      const word = this.dependents[head][sharedCount - 1];
      const parallel = parallels.indexOf(this.roleOf(word));
      if (parallel >= 0) parallels.splice(parallel, 1);
      else if (word < opening && this.words.loosenessOnLeft(word) !== Looseness.wordPart) break;
    }
    return sharedCount;
  }

  /** Equal for two left dependents that play the same part. */
  private roleOf(word: number): number {
    const { words } = this;
    const takesDe = this.dependents[word].some((dependent) => dependent > word && words.isDe(dependent));
    return 4 * words.loosenessOnLeft(word) + (words.relations[word].isSubject ? 2 : 0) + (takesDe ? 1 : 0);
  }

  /** Joins conjuncts. Each run of two or more within one clause is a coordination span. */
  private coordinate(conjuncts: number[]): number {
    const runs: number[][] = [];
    for (const conjunct of conjuncts) {
      const run = runs.at(-1);
      if (run && !this.words.hasClauseMark(this.first[run[0]], this.last[conjunct])) run.push(conjunct);
      else runs.push([conjunct]);
    }
    return this.chain(runs.map((run) => {
      const node = this.chain(run);
      if (run.length > 1) this.isCoordination[node] = true;
      return node;
    }));
  }

  /** [a [b [c d]]] */
  private chain(nodes: number[]): number {
    return nodes.reduceRight((rest, node) => this.join(node, rest));
  }

  private join(left: number, right: number): number {
    return this.addNode(left, right, this.first[left], this.last[right]);
  }

  private addNode(left: number, right: number, first: number, last: number): number {
    this.left.push(left);
    this.right.push(right);
    this.first.push(first);
    this.last.push(last);
    return this.isCoordination.push(false) - 1;
  }
}
