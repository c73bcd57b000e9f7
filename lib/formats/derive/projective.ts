import type { Words } from './words.js';

/** A dependency forest over the words that are not marks. The words' common root has the number `words.count`. */
export interface Forest {
  /** For each word and the root, in sentence order. */
  dependents: number[][];
  /** The root first, and every word after its head. */
  topDown: number[];
}

const NONE: number[] = [];

/** The sentence's tree without its marks. While arcs cross, the shortest such arc is lifted to the head's head. */
export function projectiveForest({ count, heads: allHeads, isMark }: Words): Forest {
  const heads = allHeads.map((head) => {
    while (head >= 0 && isMark[head]) head = allHeads[head];
    return head < 0 ? count : head;
  });
  for (;;) {
    const forest = forestOf(heads, isMark);
    const lifted = isProjective(forest, heads, isMark) ? -1 : shortestCrossing(forest, heads, isMark);
    if (lifted < 0) return forest;
    heads[lifted] = heads[heads[lifted]];
  }
}

function forestOf(heads: number[], isMark: boolean[]): Forest {
  const dependents = new Array<number[]>(heads.length + 1).fill(NONE);
  for (let word = 0; word < heads.length; word++) {
    if (isMark[word]) continue;
    if (dependents[heads[word]] === NONE) dependents[heads[word]] = [word];
    else dependents[heads[word]].push(word);
  }
  // Depth first, so that each subtree is one stretch of the list.
  const topDown: number[] = [];
  for (const waiting = [heads.length]; waiting.length > 0;) {
    const word = waiting.pop()!;
    topDown.push(word);
    for (const dependent of dependents[word]) waiting.push(dependent);
  }
  return { dependents, topDown };
}

/** With the root at the right end, a tree is projective if a stack can take its words in order and reduce every arc. */
function isProjective({ dependents }: Forest, heads: number[], isMark: boolean[]): boolean {
  const unattached = dependents.map((own) => own.length);
  const stack: number[] = [];
  for (let word = 0; word <= heads.length; word++) {
    if (word < heads.length && isMark[word]) continue;
    let top = word;
    while (stack.length > 0) {
      const below = stack[stack.length - 1];
      if (heads[below] === top && unattached[below] === 0) {
        unattached[top]--;
      } else if (top < heads.length && heads[top] === below && unattached[top] === 0) {
        unattached[(top = below)]--;
      } else break;
      stack.pop();
    }
    stack.push(top);
  }
  return stack.length === 1;
}

/** The leftmost of the words with the shortest arc over a word that is not under its head, or -1. */
function shortestCrossing({ topDown }: Forest, heads: number[], isMark: boolean[]): number {
  const ranks = new Array<number>(heads.length + 1).fill(0);
  const sizes = new Array<number>(heads.length + 1).fill(1);
  for (let rank = topDown.length - 1; rank > 0; rank--) {
    ranks[topDown[rank]] = rank;
    sizes[heads[topDown[rank]]] += sizes[topDown[rank]];
  }
  let found = -1;
  let shortest = Infinity;
  for (let word = 0; word < heads.length; word++) {
    const head = heads[word];
    if (isMark[word] || head === heads.length || Math.abs(word - head) >= shortest) continue;
    for (let between = Math.min(word, head) + 1; between < Math.max(word, head); between++) {
      if (isMark[between] || (ranks[between] > ranks[head] && ranks[between] < ranks[head] + sizes[head])) continue;
      found = word;
      shortest = Math.abs(word - head);
      break;
    }
  }
  return found;
}
