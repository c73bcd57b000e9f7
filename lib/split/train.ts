import { z } from 'zod';
import { hingeLoss, softmaxLoss } from '../nn/losses.js';
import { developmentScore } from '../train/development.js';
import type { Trainer } from '../train/job.js';
import { trainNetwork } from '../train/network-trainer.js';
import { checked, count, encoderSettings, size } from '../train/settings.js';
import { prepareWords, without, wordSettings } from '../train/word-task.js';
import { addGapGradient, gapScore, GapScorer, type SplitterConfig } from './network.js';
import { splitter } from './splitter.js';

const schema = z.strictObject({
  ...wordSettings,
  ...encoderSettings([56, 56]),
  window: size.max(7).default(0),
  readerInput: size.default(48),
  readerUnits: count.default(32),
  readerCell: z.enum(['lstm', 'elman']).default('lstm'),
  loss: z.enum(['softmax', 'hinge']).default('softmax'),
});

export const trainSplitter: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'split settings');
  const words = await prepareWords(job, settings);
  const { units, cell, bidirectional, window, readerInput, readerUnits, readerCell } = settings;
  const config: SplitterConfig = { ...words.part.config, encoder: { units, cell, bidirectional }, window, readerInput, readerUnits, readerCell };
  const choiceLoss = settings.loss === 'hinge' ? hingeLoss : softmaxLoss;

  const trained = await trainNetwork(job, settings, {
    ...words,
    part: { ...words.part, config },
    examplesOf: (sentence) => (sentence.starts.length > 2 ? [sentence] : []),
    learn(layers, batch, random) {
      const depths = batch.flatMap(({ gapDepths }) => [...gapDepths!, Infinity]);
      const scorer = new GapScorer(layers, config, words.noisyBatch(batch, random));
      // Every constituent of three words or more is a sample. The list grows as it is walked.
      const samples = [...scorer.sentences];
      const goldGaps: number[] = [];
      for (const sample of samples) {
        let gold = sample.from;
        for (let gap = gold + 1; gap < sample.to - 1; gap++) if (depths[gap] < depths[gold]) gold = gap;
        goldGaps.push(gold);
        scorer.split(sample, gold, samples);
      }
      scorer.flush();

      const choice = { values: new Float32Array(depths.length), gradient: new Float32Array(depths.length) };
      return samples.reduce((loss, sample, index) => {
        const { from, to } = sample;
        for (let gap = from; gap < to - 1; gap++) choice.values[gap] = gapScore(sample, gap);
        choice.gradient.fill(0, from, to);
        const sampleLoss = choiceLoss(choice, from, to - from - 1, goldGaps[index] - from);
        for (let gap = from; gap < to - 1; gap++) addGapGradient(sample, gap, choice.gradient[gap]);
        return loss + sampleLoss;
      }, 0);
    },
    score(layers) {
      const system = job.dev.map((sentence) => without(sentence, 'gapDepths', 'coordinations'));
      splitter(layers, config, words.inputs)(system);
      return developmentScore('brackets', job.dev, system);
    },
  });
  return { ...trained, labels: words.labels };
};
