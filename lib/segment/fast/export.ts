import { ROOT } from '../../text/trie.js';
import { FastKernel } from './kernel.js';
import { NODE_ROWS, ROW_SIZE, TRIPLE_ROWS, wordRow, type Learner } from './learner.js';
import { BUCKET_SLOTS, CLASS_COUNT, LANES, LONGEST_NGRAM, ROW_BYTES, STEPS_PER_UNIT, type FastModel } from './model.js';

/** A lexicon's word votes as one that was seen this often. */
const LEXICON_WORD_COUNT = 4;
/** What each occurrence as a word adds to an n-gram's claim to a slot. */
const WORD_IMPORTANCE = 0.5;

export interface Exported {
  model: FastModel;
  /** The nodes that found no room in the table. */
  leftOut: number[];
}

/** The model in the kernel's form. Each n-gram's votes as a dictionary word are added to its own, so one look-up finds both. */
export function exportModel(learner: Learner, maxTableBits: number): Exported {
  const { rows, vocabulary: { trie, classes } } = learner;
  const characters = new Int8Array(classes.length * ROW_BYTES);
  for (let unit = 0; unit < classes.length; unit++) {
    const node = trie.child(ROOT, unit);
    if (node !== ROOT) characters.set(votesOf(rows, NODE_ROWS + node), unit * ROW_BYTES);
    characters[unit * ROW_BYTES + LANES] = classes[unit];
  }
  const classTriples = new Int8Array(CLASS_COUNT ** 3 * ROW_BYTES);
  for (let triple = 0; triple < CLASS_COUNT ** 3; triple++) {
    classTriples.set(votesOf(rows, TRIPLE_ROWS + triple, Math.floor(triple / CLASS_COUNT) % CLASS_COUNT), triple * ROW_BYTES);
  }
  const lexiconVotes = Array.from({ length: LONGEST_NGRAM + 1 }, (_, length) => votesOf(rows, wordRow(length, LEXICON_WORD_COUNT)));
  const { ngrams, leftOut } = fillTable(learner, maxTableBits);
  return { model: { config: { lexiconVotes }, arrays: { characters, classTriples, ngrams } }, leftOut };
}

/** The n-grams go in by importance, so a full bucket turns away those that matter least. */
function fillTable(learner: Learner, maxTableBits: number): { ngrams: Int8Array; leftOut: number[] } {
  const { rows, pruned, vocabulary: { trie, wordCounts } } = learner;
  const { parents, units } = trie.edges();
  const importance = new Float32Array(trie.size);
  const nodes: number[] = [];
  // A child has a higher number than its parent.
  for (let node = trie.size - 1; node > ROOT; node--) {
    if (parents[node] === ROOT || pruned[node]) continue;
    importance[node] = Math.max(importance[node], lossWithout(rows, NODE_ROWS + node) + WORD_IMPORTANCE * wordCounts[node]);
    const needsParent = parents[parents[parents[node]]] !== ROOT; // only n-grams of four and more are reached through theirs
    if (needsParent) importance[parents[node]] = Math.max(importance[parents[node]], importance[node]);
    nodes.push(node);
  }
  nodes.sort((a, b) => importance[b] - importance[a] || a - b);

  const kernel = new FastKernel();
  const ngrams = kernel.addTable(Math.min(maxTableBits, Math.max(8, Math.ceil(Math.log2((2 * nodes.length) / BUCKET_SLOTS)))));
  const leftOut = nodes.filter((node) => {
    const ngram: number[] = [];
    for (let at = node; at !== ROOT; at = parents[at]) ngram.push(units[at]);
    const asWord = wordCounts[node] > 0 ? wordRow(ngram.length, wordCounts[node]) : undefined;
    return !kernel.insert(ngram.reverse(), votesOf(rows, NODE_ROWS + node, asWord));
  });
  return { ngrams: ngrams.slice(), leftOut };
}

/** A second-order estimate, with the summed squared gradients as curvature. */
function lossWithout(rows: Float32Array, row: number): number {
  let loss = 0;
  for (let at = row * ROW_SIZE; at < row * ROW_SIZE + LANES; at++) loss += rows[at] ** 2 * rows[at + LANES];
  return loss;
}

/** One row's weights, or the sum of two rows', as bytes. */
function votesOf(rows: Float32Array, row: number, otherRow?: number): number[] {
  const votes: number[] = [];
  for (let lane = 0; lane < LANES; lane++) {
    const weight = rows[row * ROW_SIZE + lane] + (otherRow === undefined ? 0 : rows[otherRow * ROW_SIZE + lane]);
    votes.push(Math.max(-127, Math.min(127, Math.round(weight * STEPS_PER_UNIT))));
  }
  return votes;
}
