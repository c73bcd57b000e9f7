import { loadLayers } from '../nn/engine.js';
import type { Layers } from '../nn/layers.js';
import type { QuantisedWeights } from '../nn/weights.js';
import { WordInputs } from '../nn/word-inputs.js';
import type { Pack } from '../pack/pack.js';
import type { Part } from '../pack/part.js';
import type { Annotator, EngineName } from '../stage.js';
import { crfSplitter, type CrfSplitterConfig } from './baselines/crf.js';
import { recurrentSplitter, type RecurrentSplitterConfig } from './baselines/recurrent.js';
import { betweenMarks } from './between-marks.js';
import { isolatedSplitter, perGap } from './isolated.js';
import { GapScorer, type RnnIntConfig } from './network.js';
import { splitTopDown } from './top-down.js';

export type SplitterConfig = (RnnIntConfig | RecurrentSplitterConfig | CrfSplitterConfig) & { betweenMarks: boolean };

export function rnnIntSplitter(layers: Layers, config: RnnIntConfig, inputs: WordInputs): Annotator {
  if (!config.isolated) {
    return (sentences) => inputs.eachBatch(layers, sentences, (batch, words) => splitTopDown(batch, new GapScorer(layers, config, words)));
  }
  return isolatedSplitter((questions) => inputs.eachBatch(layers, questions, (batch, words) => {
    const scorer = new GapScorer(layers, config, words);
    scorer.prepare();
    scorer.sentences.forEach((node, index) => (batch[index].scores = perGap(batch[index], (gap) => scorer.score(node, node.from + gap))));
  }));
}

export async function loadSplitter(pack: Pack, engine: EngineName): Promise<Annotator> {
  const part = pack.read<SplitterConfig>('split');
  const split = await modelOf(part, pack, engine);
  return part.config.betweenMarks ? betweenMarks(split) : split;
}

async function modelOf({ config, arrays }: Part<SplitterConfig>, pack: Pack, engine: EngineName): Promise<Annotator> {
  if (config.learner === 'crf') return crfSplitter(config, arrays, pack.fold);
  const layers = await loadLayers(engine, { config, arrays } as unknown as QuantisedWeights);
  const inputs = new WordInputs({ config, arrays }, pack.fold);
  return config.learner === 'recurrent' ? recurrentSplitter(layers, config, inputs) : rnnIntSplitter(layers, config, inputs);
}
