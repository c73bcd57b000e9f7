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
import type { FastKernel } from '../fast/kernel.js';
import { loadFastKernel } from '../fast/load.js';
import { STEPS_PER_UNIT } from '../fast/model.js';
import { BMES, greedyTags, LONGEST_PIECE, pieceCutter } from './bmes.js';
import { dictionaryKeys } from './dictionary.js';
import { CharacterInputs, type FeatureSizes } from './inputs.js';

export interface SegmenterConfig {
  sizes: FeatureSizes;
  encoder: EncoderShape;
  decoder: 'viterbi' | 'greedy';
  /** The linear model's log odds of a cut, times `weight`, join the scores. `sha256` tells which model the weight is for. */
  linear?: { weight: number; sha256: string };
}

/** A row per character, a column per tag. */
export function characterScores(layers: Layers, config: SegmenterConfig, inputs: { lookups: Lookup[]; ranges: Ranges }): Scores {
  return layers.read(layers.dense('tags', encode(layers, layers.embed(inputs.lookups), inputs.ranges, config.encoder), BMES.tagCount));
}

export function bilstmCutter(layers: Layers, config: SegmenterConfig, inputs: CharacterInputs, linear?: FastKernel): Cutter {
  const emissions = new Float32Array(LONGEST_PIECE * BMES.tagCount);
  const voteWeight = (config.linear?.weight ?? 0) / STEPS_PER_UNIT;
  let votes: Int16Array | undefined;
  const cut = pieceCutter((codes, ruled, pieces) => {
    const { values, stride } = layers.scope(() => characterScores(layers, config, inputs.batch(codes, pieces)));
    let source = 0;
    return pieces.map(({ from, to }) => {
      for (let at = from, cell = 0; at < to; at++, cell += BMES.tagCount, source += stride) {
        const gap = at === from ? CUT : ruled[at];
        const forCut = votes ? voteWeight * votes[at] : 0;
        emissions[cell] = gap === JOIN ? -Infinity : values[source] + forCut;
        emissions[cell + 1] = gap === JOIN ? -Infinity : values[source + 1] + forCut;
        emissions[cell + 2] = gap === CUT ? -Infinity : values[source + 2];
        emissions[cell + 3] = gap === CUT ? -Infinity : values[source + 3];
      }
      return config.decoder === 'greedy' ? greedyTags(emissions, to - from) : viterbi(BMES, emissions, to - from);
    });
  });
  return (characters) => {
    votes = linear?.margins(characters);
    cut(characters);
  };
}

export async function loadBilstmCutter(pack: Pack, engine: EngineName, lexiconWords: string[]): Promise<Cutter> {
  const lexicon = lexiconWords.length > 0 ? dictionaryKeys(lexiconWords.map((word) => foldText(word, pack.fold))) : undefined;
  if (pack.parts.segment?.method === 'perceptron') return (await import('../perceptron/cutter.js')).perceptronCutter(pack.read('segment'), lexicon);
  const part = pack.read<SegmenterConfig & QuantisedWeights['config']>('segment');
  // A linear model that was trained later may follow another standard, so it has no say.
  const linear = part.config.linear && part.config.linear.sha256 === pack.parts.fast?.sha256 ? loadFastKernel(pack, lexiconWords) : undefined;
  return bilstmCutter(await loadLayers(engine, part), part.config, new CharacterInputs(part, lexicon), linear);
}

/** Whether a word is in the text or the word lists that the pack's segmenter learned from. */
export function knownWords(pack: Pack): (form: string) => boolean {
  const { entries, otherWords } = pack.read('segment').arrays;
  const tables = [entries, otherWords].map((keys) => new KeyTable(keys));
  return (form) => tables.some((table) => table.get(textKey(form, 0, form.length, pack.fold)) > 0);
}
