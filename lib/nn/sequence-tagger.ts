import { likelihoodLoss, type Chain } from '../crf/chain.js';
import type { Sentence } from '../record.js';
import { encode, windowed, type EncoderShape } from './blocks.js';
import type { Layers, Matrix, Ranges, Scores } from './layers.js';
import type { WordBatch, WordInputConfig } from './word-inputs.js';

export interface SequenceTaggerConfig extends WordInputConfig {
  /** Neighbours on each side that join a word's input. */
  window: number;
  /** Reads each sequence with its context. */
  encoder: EncoderShape;
  /** Units each way of an LSTM above it that reads the sequence alone, and is told its kind. 0 for none. */
  topUnits: number;
  /** Learns scores for pairs of tags, as a CRF. Otherwise tags are independent, as far as they are legal. */
  transitions: boolean;
}

/** A sentence of which `length` words from `first` are tagged. The rest are context. */
export interface Sequence extends Sentence {
  first: number;
  length: number;
  /** 0 or 1. */
  kind: number;
  tags: number[];
}

export const KIND_TABLE = { kind: { rows: 2, columns: 8 } };

/** The recurrent tagger over one batch. */
export class ScoredSequences {
  readonly chain: Chain;
  private readonly emissions: Scores;
  private readonly transitionGradient: Float32Array;
  /** Each sequence's rows in `emissions`. */
  private readonly ranges: Ranges = [];

  /** `legal` has transitions of 0 and -Infinity. */
  constructor(layers: Layers, config: SequenceTaggerConfig, legal: Chain, private readonly batch: Sequence[], words: WordBatch) {
    const rows: number[] = [];
    const kinds: number[] = [];
    batch.forEach(({ first, length, kind }, index) => {
      this.ranges.push(rows.length, rows.length + length);
      for (let word = first; word < first + length; word++) {
        rows.push(words.ranges[2 * index] + word);
        kinds.push(kind);
      }
    });
    const inputs = windowed(layers, layers.embed(words.lookups), words.ranges, config.window);
    let states = layers.gather(encode(layers, inputs, words.ranges, config.encoder), rows);
    if (config.topUnits > 0) states = this.readAgain(layers, states, kinds, config.topUnits);
    this.emissions = layers.read(layers.dense('tags', states, legal.tagCount));
    // A layer over zeros is its bias: free weights for the transitions.
    const learned = config.transitions ? layers.read(layers.dense('transitions', layers.gather(states, [-1]), legal.transitions.length)) : undefined;
    this.chain = learned ? { ...legal, transitions: legal.transitions.map((score, step) => score + learned.values[step]) } : legal;
    this.transitionGradient = learned?.gradient ?? new Float32Array(legal.transitions.length);
  }

  /** [word][tag], without the engine's padding. */
  emissionsOf(index: number): Float32Array {
    const { emissions: { values, stride }, chain: { tagCount } } = this;
    const [from, to] = [this.ranges[2 * index], this.ranges[2 * index + 1]];
    const packed = new Float32Array((to - from) * tagCount);
    for (let row = from, cell = 0; row < to; row++) for (let tag = 0; tag < tagCount; tag++) packed[cell++] = values[row * stride + tag];
    return packed;
  }

  /** The negative log likelihood of the sequences' own tags. Adds its gradient. */
  loss(): number {
    return this.batch.reduce((loss, { tags }, index) => loss + likelihoodLoss(this.chain, this.emissionsOf(index), tags, {
      // Training runs on tfjs, whose rows have no padding.
      emissions: this.emissions.gradient.subarray(this.ranges[2 * index] * this.chain.tagCount),
      transitions: this.transitionGradient,
    }), 0);
  }

  private readAgain(layers: Layers, states: Matrix, kinds: number[], units: number): Matrix {
    const x = layers.concat([states, layers.embed([{ table: 'kind', ids: Int32Array.from(kinds) }])]);
    return layers.concat([false, true].map((backward) =>
      layers.recurrent(backward ? 'top.backward' : 'top.forward', x, { units, cell: 'lstm', backward })(this.ranges)));
  }
}
