import { viterbi, type Chain } from '../../crf/chain.js';
import { encode, type EncoderShape } from '../../nn/blocks.js';
import { loadLayers } from '../../nn/engine.js';
import type { Layers, Scores } from '../../nn/layers.js';
import type { QuantisedWeights } from '../../nn/weights.js';
import { WordInputs, type WordBatch, type WordInputConfig } from '../../nn/word-inputs.js';
import type { Pack } from '../../pack/pack.js';
import { emptySentence, type Sentence } from '../../record.js';
import type { Annotator, EngineName } from '../../stage.js';
import { Layers as Nesting, type Search, type Stretch } from '../layers.js';
import { LEGAL_TRANSITIONS, TAGS } from '../tags.js';

export interface BilstmCrfConfig extends WordInputConfig, Search {
  /** Reads a stretch with some words around it. */
  encoder: EncoderShape;
  /** Units each way of the layer that reads the stretch alone. */
  topUnits: number;
}

/** A stretch with the words around it, as a sentence of its own. */
export interface Excerpt extends Sentence {
  /** Where the stretch is within the excerpt. */
  first: number;
  length: number;
  depth: number;
  tags: number[];
}

const CONTEXT = 3;
export const DEPTHS = 2;

export function excerptOf({ sentence, first, pastLast, depth }: Stretch, tags: number[] = []): Excerpt {
  const [from, to] = [Math.max(first - CONTEXT, 0), pastLast + CONTEXT];
  return {
    ...emptySentence(sentence.text, sentence.start, sentence.starts.slice(from, to), sentence.ends.slice(from, to)),
    xpos: sentence.xpos?.slice(from, to),
    upos: sentence.upos?.slice(from, to),
    first: first - from, length: pastLast - first, depth, tags,
  };
}

/** The CRF over one batch. */
export class ScoredStretches {
  readonly chain: Chain;
  readonly transitions: Scores;
  readonly emissions: Scores;
  /** Each stretch's rows in `emissions`. */
  readonly ranges: number[] = [];

  constructor(layers: Layers, config: BilstmCrfConfig, batch: Excerpt[], words: WordBatch) {
    const rows: number[] = [];
    const depths: number[] = [];
    batch.forEach(({ first, length, depth }, index) => {
      this.ranges.push(rows.length, rows.length + length);
      for (let word = first; word < first + length; word++) {
        rows.push(words.ranges[2 * index] + word);
        depths.push(Math.min(depth, DEPTHS - 1));
      }
    });
    const states = layers.gather(encode(layers, layers.embed(words.lookups), words.ranges, config.encoder), rows);
    const x = layers.concat([states, layers.embed([{ table: 'depth', ids: Int32Array.from(depths) }])]);
    const top = layers.concat([false, true].map((backward) =>
      layers.recurrent(backward ? 'top.backward' : 'top.forward', x, { units: config.topUnits, cell: 'lstm', backward })(this.ranges)));
    this.emissions = layers.read(layers.dense('tags', top, TAGS.length));
    // A layer over zeros is its bias: free weights for the transitions.
    this.transitions = layers.read(layers.dense('transitions', layers.gather(top, [-1]), LEGAL_TRANSITIONS.length));
    this.chain = { tagCount: TAGS.length, transitions: LEGAL_TRANSITIONS.map((legal, step) => legal + this.transitions.values[step]) };
  }

  /** [word][tag], without the engine's padding. */
  emissionsOf(index: number): Float32Array {
    const { values, stride } = this.emissions;
    const [from, to] = [this.ranges[2 * index], this.ranges[2 * index + 1]];
    const packed = new Float32Array((to - from) * TAGS.length);
    for (let row = from, cell = 0; row < to; row++) for (let tag = 0; tag < TAGS.length; tag++) packed[cell++] = values[row * stride + tag];
    return packed;
  }
}

export function bilstmCoordinator(layers: Layers, config: BilstmCrfConfig, inputs: WordInputs, nesting: Nesting): Annotator {
  return nesting.annotator((stretches) => {
    const excerpts = stretches.map((stretch) => excerptOf(stretch));
    inputs.eachBatch(layers, excerpts, (batch, words) => {
      const scored = new ScoredStretches(layers, config, batch, words);
      batch.forEach((excerpt, index) => (excerpt.tags = viterbi(scored.chain, scored.emissionsOf(index), excerpt.length)));
    });
    return excerpts.map(({ tags }) => tags);
  });
}

export async function loadBilstmCoordinator(pack: Pack, engine: EngineName): Promise<Annotator> {
  const part = pack.read<BilstmCrfConfig & QuantisedWeights['config']>('coordinate');
  return bilstmCoordinator(await loadLayers(engine, part), part.config, new WordInputs(part, pack.fold), new Nesting(pack.fold, part.config));
}
