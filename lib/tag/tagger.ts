import { encode, type EncoderShape } from '../nn/blocks.js';
import { loadLayers } from '../nn/engine.js';
import type { Layers, Scores } from '../nn/layers.js';
import { argMax } from '../nn/losses.js';
import type { QuantisedWeights } from '../nn/weights.js';
import { WordInputs, type WordBatch, type WordInputConfig } from '../nn/word-inputs.js';
import type { Pack } from '../pack/pack.js';
import type { Annotator, EngineName } from '../stage.js';

export interface TaggerConfig extends WordInputConfig {
  encoder: EncoderShape;
  /** For each XPOS, the indices of the UPOS tags that it is found with. */
  uposOfXpos: number[][];
}

/** A row per word: the XPOS scores, then the UPOS scores. */
export function tagScores(layers: Layers, config: TaggerConfig, { lookups, ranges }: WordBatch): Scores {
  const states = encode(layers, layers.embed(lookups), ranges, config.encoder);
  return layers.read(layers.dense('tags', states, config.xpos.length + config.upos.length));
}

/** Fills in the tags that are missing. */
export function tagger(layers: Layers, config: TaggerConfig, inputs: WordInputs): Annotator {
  const xposIndex = new Map(config.xpos.map((tag, index) => [tag, index]));
  const blank = (tags: string[], length: number): string[] | undefined => (tags.length > 0 ? new Array<string>(length).fill('') : undefined);

  /** A word whose XPOS was given, by the input or a dictionary, gets a UPOS that goes with it. */
  function bestUpos(values: Float32Array, from: number, givenXpos?: string): string {
    const choices = givenXpos ? config.uposOfXpos[xposIndex.get(givenXpos) ?? -1] : undefined;
    if (!choices?.length) return config.upos[argMax(values, from, config.upos.length)];
    return config.upos[choices.reduce((best, choice) => (values[from + choice] > values[from + best] ? choice : best))];
  }

  return (sentences) => inputs.eachBatch(layers, sentences, (batch, words) => {
    const { values, stride } = tagScores(layers, config, words);
    let from = 0;
    for (const sentence of batch) {
      const { length } = sentence.starts;
      const xpos = (sentence.xpos ??= blank(config.xpos, length));
      const upos = (sentence.upos ??= blank(config.upos, length));
      for (let word = 0; word < length; word++, from += stride) {
        if (config.upos.length > 0) upos![word] ||= bestUpos(values, from + config.xpos.length, xpos?.[word]);
        if (config.xpos.length > 0) xpos![word] ||= config.xpos[argMax(values, from, config.xpos.length)];
      }
    }
  });
}

export async function loadTagger(pack: Pack, engine: EngineName): Promise<Annotator> {
  const part = pack.read<TaggerConfig & QuantisedWeights['config']>('tag');
  return tagger(await loadLayers(engine, part), part.config, new WordInputs(part, pack.fold));
}
