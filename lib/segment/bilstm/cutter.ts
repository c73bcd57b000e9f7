import { legalTransitions, viterbi, type Chain } from '../../crf/chain.js';
import { encode, type EncoderShape } from '../../nn/blocks.js';
import { batchesOf, loadLayers } from '../../nn/engine.js';
import { KeyTable, textKey } from '../../nn/key-table.js';
import type { Layers, Lookup, Ranges, Scores } from '../../nn/layers.js';
import type { QuantisedWeights } from '../../nn/weights.js';
import type { Pack } from '../../pack/pack.js';
import type { EngineName } from '../../stage.js';
import { foldText } from '../../text/fold.js';
import { CUT, JOIN, OPEN, type Characters, type Cutter } from '../characters.js';
import { dictionaryKeys } from './dictionary.js';
import { CharacterInputs, type FeatureSizes, type Piece } from './inputs.js';

export interface SegmenterConfig {
  sizes: FeatureSizes;
  encoder: EncoderShape;
}

// B and S begin a word; M and E go on with one.
export const TAGS = ['B', 'S', 'M', 'E'] as const;
const BMES: Chain = {
  tagCount: TAGS.length,
  transitions: legalTransitions(TAGS, (from, to) => (from === 'B' || from === 'M') === (to === 'M' || to === 'E')),
};

// A longer sentence is read in pieces that overlap by CONTEXT characters on each side.
const PIECE = 512;
const CONTEXT = 32;

/** Decides the gaps before the characters `keepFrom` up to `keepTo`. */
interface DecidingPiece extends Piece {
  keepFrom: number;
  keepTo: number;
}

/** A row per character, a column per tag. */
export function characterScores(layers: Layers, config: SegmenterConfig, inputs: { lookups: Lookup[]; ranges: Ranges }): Scores {
  return layers.read(layers.dense('tags', encode(layers, layers.embed(inputs.lookups), inputs.ranges, config.encoder), TAGS.length));
}

export function bilstmCutter(layers: Layers, config: SegmenterConfig, inputs: CharacterInputs): Cutter {
  const emissions = new Float32Array((PIECE + 2 * CONTEXT) * TAGS.length);
  return (characters) => {
    const { codes, gaps } = characters;
    // Overlapping pieces must all see the rules' gaps, not each other's decisions.
    const ruled = gaps.slice(0, characters.bounds.at(-1));
    for (const pieces of batchesOf(piecesOf(characters), ({ from, to }) => to - from)) {
      const { values, stride } = layers.scope(() => characterScores(layers, config, inputs.batch(codes, pieces)));
      let source = 0;
      for (const { from, to, keepFrom, keepTo } of pieces) {
        for (let at = from, cell = 0; at < to; at++, cell += TAGS.length, source += stride) {
          const gap = at === from ? CUT : ruled[at];
          emissions[cell] = gap === JOIN ? -Infinity : values[source];
          emissions[cell + 1] = gap === JOIN ? -Infinity : values[source + 1];
          emissions[cell + 2] = gap === CUT ? -Infinity : values[source + 2];
          emissions[cell + 3] = gap === CUT ? -Infinity : values[source + 3];
        }
        const tags = viterbi(BMES, emissions, to - from);
        for (let at = keepFrom; at < keepTo; at++) if (gaps[at] === OPEN) gaps[at] = tags[at - from] < 2 ? CUT : JOIN;
      }
    }
  };
}

function piecesOf({ bounds }: Characters): DecidingPiece[] {
  const pieces: DecidingPiece[] = [];
  for (let sentence = 0; sentence + 1 < bounds.length; sentence++) {
    const [start, end] = [bounds[sentence], bounds[sentence + 1]];
    for (let keepFrom = start; keepFrom < end; keepFrom += PIECE) {
      const keepTo = Math.min(keepFrom + PIECE, end);
      pieces.push({ from: Math.max(keepFrom - CONTEXT, start), to: Math.min(keepTo + CONTEXT, end), keepFrom, keepTo });
    }
  }
  return pieces;
}

export async function loadBilstmCutter(pack: Pack, engine: EngineName, lexiconWords: string[]): Promise<Cutter> {
  const part = pack.read<SegmenterConfig & QuantisedWeights['config']>('segment');
  const lexicon = lexiconWords.length > 0 ? dictionaryKeys(lexiconWords.map((word) => foldText(word, pack.fold))) : undefined;
  return bilstmCutter(await loadLayers(engine, part), part.config, new CharacterInputs(part, lexicon));
}

/** Whether a word is in the text that the pack's segmenter learned from. */
export function knownWords(pack: Pack): (form: string) => boolean {
  const { entries, otherWords } = pack.read('segment').arrays;
  const tables = [entries, otherWords].map((keys) => new KeyTable(keys));
  return (form) => tables.some((table) => table.get(textKey(form, 0, form.length, pack.fold)) > 0);
}
