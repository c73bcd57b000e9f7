import { viterbi, type Chain } from '../../crf/chain.js';
import { excerpt } from '../../excerpt.js';
import { loadLayers } from '../../nn/engine.js';
import type { Layers } from '../../nn/layers.js';
import { ScoredSequences, type Sequence, type SequenceTaggerConfig } from '../../nn/sequence-tagger.js';
import type { QuantisedWeights } from '../../nn/weights.js';
import { WordInputs } from '../../nn/word-inputs.js';
import type { Pack } from '../../pack/pack.js';
import type { Annotator, EngineName } from '../../stage.js';
import { Layers as Nesting, type Search, type Stretch } from '../layers.js';
import { LEGAL_TRANSITIONS, TAGS } from '../tags.js';

export type BilstmCrfConfig = SequenceTaggerConfig & Search;

export const SPAN_CHAIN: Chain = { tagCount: TAGS.length, transitions: LEGAL_TRANSITIONS };
// Words on each side of a stretch that the encoder also reads.
const CONTEXT = 3;

export function sequenceOf({ sentence, first, pastLast, depth }: Stretch, tags: number[] = []): Sequence {
  const from = Math.max(first - CONTEXT, 0);
  return Object.assign(excerpt(sentence, from, pastLast + CONTEXT), { first: first - from, length: pastLast - first, kind: Math.min(depth, 1), tags });
}

export function bilstmCoordinator(layers: Layers, config: BilstmCrfConfig, inputs: WordInputs, nesting: Nesting): Annotator {
  return nesting.annotator((stretches) => {
    const sequences = stretches.map((stretch) => sequenceOf(stretch));
    inputs.eachBatch(layers, sequences, (batch, words) => {
      const scored = new ScoredSequences(layers, config, SPAN_CHAIN, batch, words);
      batch.forEach((sequence, index) => (sequence.tags = viterbi(scored.chain, scored.emissionsOf(index), sequence.length)));
    });
    return sequences.map(({ tags }) => tags);
  });
}

export async function loadBilstmCoordinator(pack: Pack, engine: EngineName): Promise<Annotator> {
  const part = pack.read<BilstmCrfConfig & QuantisedWeights['config']>('coordinate');
  return bilstmCoordinator(await loadLayers(engine, part), part.config, new WordInputs(part, pack.fold), new Nesting(pack.fold, part.config));
}
