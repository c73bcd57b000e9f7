import { viterbi } from '../../crf/chain.js';
import { encode, type EncoderShape } from '../../nn/blocks.js';
import { loadLayers } from '../../nn/engine.js';
import { KeyTable, textKey } from '../../nn/key-table.js';
import type { Layers, Lookup, Ranges, Scores } from '../../nn/layers.js';
import type { QuantisedWeights } from '../../nn/weights.js';
import type { Pack } from '../../pack/pack.js';
import type { EngineName } from '../../stage.js';
import { foldText } from '../../text/fold.js';
import { CUT, JOIN, type Cutter } from '../characters.js';
import { BMES, greedyTags, LONGEST_PIECE, pieceCutter } from './bmes.js';
import { dictionaryKeys } from './dictionary.js';
import { CharacterInputs, type FeatureSizes } from './inputs.js';

export interface SegmenterConfig {
  sizes: FeatureSizes;
  encoder: EncoderShape;
  decoder: 'viterbi' | 'greedy';
}

/** A row per character, a column per tag. */
export function characterScores(layers: Layers, config: SegmenterConfig, inputs: { lookups: Lookup[]; ranges: Ranges }): Scores {
  return layers.read(layers.dense('tags', encode(layers, layers.embed(inputs.lookups), inputs.ranges, config.encoder), BMES.tagCount));
}

export function bilstmCutter(layers: Layers, config: SegmenterConfig, inputs: CharacterInputs): Cutter {
  const emissions = new Float32Array(LONGEST_PIECE * BMES.tagCount);
  return pieceCutter((codes, ruled, pieces) => {
    const { values, stride } = layers.scope(() => characterScores(layers, config, inputs.batch(codes, pieces)));
    let source = 0;
    return pieces.map(({ from, to }) => {
      for (let at = from, cell = 0; at < to; at++, cell += BMES.tagCount, source += stride) {
        const gap = at === from ? CUT : ruled[at];
        emissions[cell] = gap === JOIN ? -Infinity : values[source];
        emissions[cell + 1] = gap === JOIN ? -Infinity : values[source + 1];
        emissions[cell + 2] = gap === CUT ? -Infinity : values[source + 2];
        emissions[cell + 3] = gap === CUT ? -Infinity : values[source + 3];
      }
      return config.decoder === 'greedy' ? greedyTags(emissions, to - from) : viterbi(BMES, emissions, to - from);
    });
  });
}

export async function loadBilstmCutter(pack: Pack, engine: EngineName, lexiconWords: string[]): Promise<Cutter> {
  const lexicon = lexiconWords.length > 0 ? dictionaryKeys(lexiconWords.map((word) => foldText(word, pack.fold))) : undefined;
  if (pack.parts.segment?.method === 'perceptron') return (await import('../perceptron/cutter.js')).perceptronCutter(pack.read('segment'), lexicon);
  const part = pack.read<SegmenterConfig & QuantisedWeights['config']>('segment');
  return bilstmCutter(await loadLayers(engine, part), part.config, new CharacterInputs(part, lexicon));
}

/** Whether a word is in the text that the pack's segmenter learned from. */
export function knownWords(pack: Pack): (form: string) => boolean {
  const { entries, otherWords } = pack.read('segment').arrays;
  const tables = [entries, otherWords].map((keys) => new KeyTable(keys));
  return (form) => tables.some((table) => table.get(textKey(form, 0, form.length, pack.fold)) > 0);
}
