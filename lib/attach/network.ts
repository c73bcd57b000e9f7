import { encode, windowed, type EncoderShape } from '../nn/blocks.js';
import type { Layers, Matrix, Ranges, Scores } from '../nn/layers.js';
import type { WordBatch, WordInputConfig } from '../nn/word-inputs.js';

export interface ParserConfig extends WordInputConfig {
  encoder: EncoderShape;
  /** Width of the bilinear pass that picks the candidate heads. 0 scores every arc in full, as the paper does. */
  pruneSize: number;
  /** The most heads that a word keeps. */
  candidates: number;
  /** Filters of the CNN. 0 leaves the global vector out. */
  filters: number;
  hiddenSize: number;
  /** The paper's scorer: one hidden layer, with no distance and no product of the two words' states. */
  plainScorer: boolean;
  decoder: 'eisner' | 'mst';
  relations: string[];
  /** Indices of the relations that a root can have, and of those that other words can. */
  rootRelations: number[];
  otherRelations: number[];
}

/** Arcs between rows of a batch. An arc from a row to itself makes that word the root. */
export class Arcs {
  readonly dependents: number[] = [];
  readonly heads: number[] = [];
  /** For each arc, the three pieces that its ends cut the sentence into. */
  readonly pieces: [Ranges, Ranges, Ranges] = [[], [], []];

  get length(): number {
    return this.heads.length;
  }

  add(dependent: number, head: number, from: number, to: number): void {
    const first = Math.min(dependent, head) + 1;
    const second = Math.max(dependent, head) + 1;
    this.dependents.push(dependent);
    this.heads.push(head);
    this.pieces[0].push(from, first);
    this.pieces[1].push(first, second);
    this.pieces[2].push(second, to);
  }
}

const DISTANCE_LIMITS = [0, 1, 2, 3, 4, 6, 10, 20];
const FAR = DISTANCE_LIMITS[DISTANCE_LIMITS.length - 1] + 1;
export const DISTANCES = 2 * DISTANCE_LIMITS.length + 1;
const BUCKETS = Uint8Array.from({ length: 2 * FAR + 1 }, (_, index) =>
  DISTANCE_LIMITS.length + Math.sign(index - FAR) * DISTANCE_LIMITS.filter((limit) => limit < Math.abs(index - FAR)).length);

const bucketOf = (distance: number): number => BUCKETS[Math.max(-FAR, Math.min(FAR, distance)) + FAR];

/** The parser's network over one batch: cheap scores for all arcs, and full ones for the arcs that are asked for. */
export class ArcScorer {
  /** Entry (row, j): the word in that row under the j-th word of its sentence. Absent without a pruning pass. */
  readonly coarse?: Scores;
  private readonly byDistance?: Scores;
  private readonly asDependent: Matrix;
  private readonly asHead: Matrix;
  private readonly filtered?: Matrix;
  private readonly ranges: Ranges;

  constructor(private readonly layers: Layers, private readonly config: ParserConfig, { lookups, ranges }: WordBatch) {
    const { pruneSize, hiddenSize, filters } = config;
    const embedded = layers.embed(lookups);
    const states = encode(layers, embedded, ranges, config.encoder);
    this.ranges = ranges;
    this.asDependent = layers.dense('scorer.dependent', states, hiddenSize);
    this.asHead = layers.dense('scorer.head', states, hiddenSize);
    if (filters > 0) {
      const narrowed = layers.dense('cnn.input', embedded, filters);
      this.filtered = layers.tanh(layers.dense('cnn.filters', windowed(layers, narrowed, ranges, 1), filters));
    }
    if (pruneSize > 0) {
      const [dependent, head] = ['dependent', 'head'].map((role) => layers.relu(layers.dense(`prune.${role}`, states, pruneSize)));
      const coarse = (this.coarse = layers.readPairs(layers.dense('prune.bilinear', dependent, pruneSize), head, ranges));
      const byDistance = (this.byDistance = layers.read(layers.dense('prune.distance', dependent, DISTANCES)));
      this.eachPair((pair, distance) => (coarse.values[pair] += byDistance.values[distance]));
    }
  }

  /** A row per arc: its score under each relation, to be added to its coarse score. */
  relationScores({ dependents, heads, pieces }: Arcs): Scores {
    const { layers, config, filtered } = this;
    const dependent = layers.gather(this.asDependent, dependents);
    const head = layers.gather(this.asHead, heads);
    const ids = new Int32Array(heads.length);
    for (let arc = 0; arc < ids.length; arc++) {
      const distance = heads[arc] - dependents[arc];
      // The plain scorer is told only whether this is the root's arc.
      ids[arc] = bucketOf(config.plainScorer ? Math.min(Math.abs(distance), 1) : distance);
    }
    let sum = layers.add(layers.add(dependent, head), layers.embed([{ table: 'distance', ids }]));
    if (filtered) {
      const globalVector = layers.concat(pieces.map((piece) => layers.maxPool(filtered, piece)));
      sum = layers.add(sum, layers.dense('scorer.global', globalVector, config.hiddenSize));
    }
    const hidden = config.plainScorer ? layers.tanh(sum) : layers.concat([layers.relu(sum), layers.multiply(dependent, head)]);
    return layers.read(layers.dense('scorer.relations', hidden, config.relations.length));
  }

  /**
   * Each word's likely heads: at most `config.candidates`, none more than `margin` below its best, and the gold one
   * if given. The arcs of row r are those from `firstArc[r]` up to `firstArc[r + 1]`.
   */
  candidates(margin: number, goldHeadRows?: number[]): { arcs: Arcs; firstArc: number[] } {
    const { ranges, coarse, config } = this;
    const arcs = new Arcs();
    const firstArc = [0];
    for (let at = 0; at < ranges.length; at += 2) {
      const [from, to] = [ranges[at], ranges[at + 1]];
      for (let row = from; row < to; row++) {
        const heads = coarse ? bestHeads(coarse.values, row * coarse.stride - from, from, to, config.candidates, margin)
          : Array.from({ length: to - from }, (_, word) => from + word);
        if (goldHeadRows && !heads.includes(goldHeadRows[row])) heads.push(goldHeadRows[row]);
        for (const head of heads) arcs.add(row, head, from, to);
        firstArc.push(arcs.length);
      }
    }
    return { arcs, firstArc };
  }

  /** Call once the loss has been added to `coarse.gradient`. */
  finishGradient(): void {
    const { coarse, byDistance } = this;
    if (coarse && byDistance) this.eachPair((pair, distance) => (byDistance.gradient[distance] += coarse.gradient[pair]));
  }

  private eachPair(visit: (pair: number, distance: number) => void): void {
    const { ranges } = this;
    const [pairStride, distanceStride] = [this.coarse!.stride, this.byDistance!.stride];
    for (let at = 0; at < ranges.length; at += 2) {
      const [from, to] = [ranges[at], ranges[at + 1]];
      for (let row = from; row < to; row++) {
        for (let head = from; head < to; head++) visit(row * pairStride + head - from, row * distanceStride + bucketOf(head - row));
      }
    }
  }
}

/** The score of `head` is `values[offset + head]`. */
function bestHeads(values: Float32Array, offset: number, from: number, to: number, most: number, margin: number): number[] {
  let best = -Infinity;
  for (let head = from; head < to; head++) if (values[offset + head] > best) best = values[offset + head];
  const heads: number[] = [];
  for (let head = from; head < to; head++) if (values[offset + head] >= best - margin) heads.push(head);
  return heads.length > most ? heads.sort((a, b) => values[offset + b] - values[offset + a]).slice(0, most) : heads;
}
