import type { Span } from '../record.js';

/** Above this depth a Huffman code no longer fits a double. */
const MAX_EXACT_DEPTH = 52;
const POWERS_OF_TWO = Array.from({ length: MAX_EXACT_DEPTH + 1 }, (_, power) => 2 ** power);

/** For each gap, the words of the constituent that splits there. */
export function constituentsOf(gapDepths: readonly number[]): Span[] {
  const spans: Span[] = [];
  const open: number[] = [];
  for (let gap = 0; gap < gapDepths.length; gap++) {
    while (open.length > 0 && gapDepths[open[open.length - 1]] > gapDepths[gap]) spans[open.pop()!][1] = gap + 1;
    spans.push([open.length > 0 ? open[open.length - 1] + 1 : 0, gapDepths.length + 1]);
    open.push(gap);
  }
  return spans;
}

/** In a binary tree, every node lies just below the deeper of the two gaps that bound it. */
export function isBinaryTree(gapDepths: readonly number[]): boolean {
  const depthAt = (gap: number): number => (gap >= 0 && gap < gapDepths.length ? gapDepths[gap] : -1);
  return constituentsOf(gapDepths).every(([first, pastLast], gap) =>
    gapDepths[gap] === Math.max(depthAt(first - 1), depthAt(pastLast - 1)) + 1);
}

/**
 * The code of each gap: the root is 1, and the children of h are 2h and 2h + 1.
 * From left to right, the next node is an ancestor of this one or the leftmost under its right child,
 * so each code is a shift of the last.
 */
export function huffmanCodes(gapDepths: readonly number[]): (number | bigint)[] {
  const codes: (number | bigint)[] = [];
  let depth = -1;
  if (gapDepths.every((next) => next <= MAX_EXACT_DEPTH)) {
    let code = 0;
    for (const next of gapDepths) {
      code = next > depth ? (2 * code + 1) * POWERS_OF_TWO[next - depth - 1] : Math.floor(code / POWERS_OF_TWO[depth - next]);
      codes.push(code);
      depth = next;
    }
  } else {
    let code = 0n;
    for (const next of gapDepths) {
      code = next > depth ? (2n * code + 1n) << BigInt(next - depth - 1) : code >> BigInt(depth - next);
      codes.push(code);
      depth = next;
    }
  }
  return codes;
}

/** The tree that decimal `codes` describe, or undefined if they describe none. */
export function depthsOfCodes(codes: readonly string[]): number[] | undefined {
  if (!codes.every((code) => /^[1-9]\d*$/.test(code))) return undefined;
  const depths = codes.map((code) => (code.length < 10 ? 31 - Math.clz32(Number(code)) : BigInt(code).toString(2).length - 1));
  return isBinaryTree(depths) && huffmanCodes(depths).every((code, gap) => String(code) === codes[gap]) ? depths : undefined;
}

/** Puts spans in the record's order: by first word, then outermost first. */
export function sortSpans(spans: Span[]): Span[] {
  return spans.sort((a, b) => a[0] - b[0] || b[1] - a[1]);
}

/** Whether sorted spans lie among `wordCount` words without crossing. */
export function areNested(spans: readonly Span[], wordCount: number): boolean {
  const limits = [wordCount];
  for (const [first, pastLast] of spans) {
    while (limits.length > 1 && limits[limits.length - 1] <= first) limits.pop();
    if (first < 0 || first >= pastLast || pastLast > limits[limits.length - 1]) return false;
    limits.push(pastLast);
  }
  return true;
}

/** For each word, how many spans begin with it and how many end with it. */
export function countEdges(spans: readonly Span[], wordCount: number): { opening: number[]; closing: number[] } {
  const opening = new Array<number>(wordCount).fill(0);
  const closing = new Array<number>(wordCount).fill(0);
  for (const span of spans) {
    opening[span[0]]++;
    closing[span[1] - 1]++;
  }
  return { opening, closing };
}

/** Why `heads`, counted as in CoNLL, are not a tree, and at which word. Several roots are allowed, as in some treebanks. */
export function faultInHeads(heads: readonly number[]): { word: number; reason: string } | undefined {
  const outside = heads.findIndex((head) => !Number.isInteger(head) || head < 0 || head > heads.length);
  if (outside >= 0) return { word: outside, reason: `the head of word ${outside + 1} must be a number from 0 to ${heads.length}` };
  // Each walk towards the root marks its words, and stops at a marked one.
  const walkOf = new Array<number>(heads.length).fill(-1);
  for (let walk = 0; walk < heads.length; walk++) {
    let word = walk;
    for (; word >= 0 && walkOf[word] < 0; word = heads[word] - 1) walkOf[word] = walk;
    if (word >= 0 && walkOf[word] === walk) return { word, reason: `the heads above word ${word + 1} form a cycle` };
  }
  return undefined;
}
