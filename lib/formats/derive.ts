import type { Position } from '../errors.js';
import type { Sentence, Span } from '../record.js';
import { Layers } from './derive/layers.js';
import { Words } from './derive/words.js';
import { badInput, quoted } from './faults.js';
import { isUdRelation } from './labels.js';

export function hasUdTree({ heads, deprels }: Sentence): boolean {
  return heads !== undefined && deprels !== undefined && deprels.every(isUdRelation);
}

/**
 * Fills in a missing binary tree and missing coordination spans from the sentence's UD tree, by layered analysis.
 * A sentence with no heads is left as it is. One whose relations are not UD's is refused, at `position`.
 */
export function deriveStructure(sentence: Sentence, position?: Position): void {
  if (!sentence.heads || (sentence.gapDepths && sentence.coordinations)) return;
  if (!hasUdTree(sentence)) {
    const foreign = sentence.deprels?.find((deprel) => !isUdRelation(deprel));
    const cause = foreign ? `${quoted(foreign)} is not a UD relation` : 'a word has no relation';
    const remedy = 'Use a UD treebank, or a file that marks them itself.';
    throw badInput(`${cause}, and binary trees and spans are derived only from UD trees. ${remedy}`, position);
  }
  const words = new Words(sentence);
  const { gapDepths, coordinations } = withMarks(new Layers(words), words);
  sentence.gapDepths ??= gapDepths;
  sentence.coordinations ??= coordinations;
}

/** Spreads the tree of content words over the whole sentence. Marks go by where they stand, whatever their head is. */
function withMarks(layers: Layers, words: Words): { gapDepths: number[]; coordinations: Span[] } {
  const { isMark, partners } = words;
  const gapDepths = new Array<number>(words.count - 1).fill(0);
  const coordinations: Span[] = [];
  /** Four numbers for each right-hand part that waits: its node, its words and its depth. */
  const waiting = [layers.root, 0, words.count, 0];
  while (waiting.length > 0) {
    let depth = waiting.pop()!;
    let high = waiting.pop()!;
    let low = waiting.pop()!;
    let node = waiting.pop()!;
    for (; high - low > 1; depth++) {
      // A mark at an edge comes off first, unless its partner lies inside: then the pair belongs to a smaller constituent.
      const isLeaf = layers.isLeaf(node);
      const last = high - 1;
      if (isMark[last] && (isLeaf || partners[last] <= low || partners[last] >= last)) {
        gapDepths[--high - 1] = depth;
      } else if (isMark[low] && (isLeaf || partners[low] <= low || partners[low] >= last)) {
        gapDepths[low++] = depth;
      } else {
        // Marks between the two parts go left, up to the first opening one.
        const right = layers.right[node];
        let cut = layers.last[layers.left[node]] + 1;
        while (cut < layers.first[right] && !words.isOpening[cut]) cut++;
        if (layers.isCoordination[node]) coordinations.push([low, high]);
        gapDepths[cut - 1] = depth;
        waiting.push(right, cut, high, depth + 1);
        node = layers.left[node];
        high = cut;
      }
    }
  }
  return { gapDepths, coordinations };
}
