import { loadLayers } from '../nn/engine.js';
import type { Layers } from '../nn/layers.js';
import type { QuantisedWeights } from '../nn/weights.js';
import { WordInputs, type WordBatch } from '../nn/word-inputs.js';
import type { Pack } from '../pack/pack.js';
import type { Sentence } from '../record.js';
import type { Annotator, EngineName } from '../stage.js';
import { gapScore, GapScorer, type Constituent, type SplitterConfig } from './network.js';

export function splitter(layers: Layers, config: SplitterConfig, inputs: WordInputs): Annotator {
  return (sentences) => inputs.eachBatch(layers, sentences, (batch, words) => splitBatch(layers, config, batch, words));
}

export async function loadSplitter(pack: Pack, engine: EngineName): Promise<Annotator> {
  const part = pack.read<SplitterConfig & QuantisedWeights['config']>('split');
  return splitter(await loadLayers(engine, part), part.config, new WordInputs(part, pack.fold));
}

/** Splits every sentence at its best gap, then every side, a level at a time. Gap r is the one after row r. */
function splitBatch(layers: Layers, config: SplitterConfig, batch: Sentence[], words: WordBatch): void {
  const { ranges } = words;
  const widestSplit = coordinationLimits(batch, words);
  const depths = new Int32Array(widestSplit.length);
  const scorer = new GapScorer(layers, config, words);
  for (let level = scorer.sentences; level.length > 0;) {
    layers.scope(() => scorer.flush());
    const next: Constituent[] = [];
    for (const constituent of level) {
      const { from, to } = constituent;
      let [best, bestScore] = [from, -Infinity];
      for (let gap = from; gap < to - 1; gap++) {
        const score = to - from <= widestSplit[gap] ? gapScore(constituent, gap) : -Infinity;
        if (score > bestScore) [best, bestScore] = [gap, score];
      }
      for (let gap = from; gap < to - 1; gap++) if (gap !== best) depths[gap]++;
      scorer.split(constituent, best, next);
    }
    level = next;
  }
  batch.forEach((sentence, index) => {
    sentence.gapDepths = [];
    for (let gap = ranges[2 * index]; gap < ranges[2 * index + 1] - 1; gap++) sentence.gapDepths.push(depths[gap]);
  });
}

/** For each gap, the size of the smallest coordination around it: no larger constituent may be split there. */
function coordinationLimits(batch: Sentence[], { ranges }: WordBatch): Int32Array {
  const limits = new Int32Array(ranges[ranges.length - 1]).fill(2 ** 30);
  batch.forEach(({ coordinations }, index) => {
    // Outer spans come first, so inner ones overwrite them.
    for (const [first, pastLast] of coordinations ?? []) limits.fill(pastLast - first, ranges[2 * index] + first, ranges[2 * index] + pastLast - 1);
  });
  return limits;
}
