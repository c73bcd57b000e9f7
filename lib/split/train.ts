import { z } from 'zod';
import { hingeLoss, softmaxLoss } from '../nn/losses.js';
import { wordCount } from '../nn/word-inputs.js';
import type { Sentence } from '../record.js';
import type { Annotator } from '../stage.js';
import { developmentScore } from '../train/development.js';
import type { Trainer } from '../train/job.js';
import { trainNetwork } from '../train/network-trainer.js';
import { checked, count, encoderSettings, size } from '../train/settings.js';
import { prepareWords, wordSettings } from '../train/word-task.js';
import { betweenMarks, isMarkFree } from './between-marks.js';
import { samplesOf, type Sample } from './isolated.js';
import { GapScorer, type RnnIntConfig } from './network.js';
import { rnnIntSplitter } from './splitter.js';

const schema = z.strictObject({
  ...wordSettings,
  ...encoderSettings([56, 56]),
  window: size.max(7).default(0),
  readerInput: size.default(48),
  readerUnits: count.default(32),
  readerCell: z.enum(['lstm', 'elman']).default('lstm'),
  isolated: z.boolean().default(false),
  loss: z.enum(['softmax', 'hinge']).default('softmax'),
});

export const trainSplitter: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'split settings');
  const words = await prepareWords(job, settings);
  const { units, cell, bidirectional, window, readerInput, readerUnits, readerCell, isolated } = settings;
  const config: RnnIntConfig = {
    ...words.part.config, learner: 'rnn-int', encoder: { units, cell, bidirectional }, window, readerInput, readerUnits, readerCell, isolated,
  };
  const markFree = await isMarkFree(job.corpus);
  const choiceLoss = settings.loss === 'hinge' ? hingeLoss : softmaxLoss;

  const trained = await trainNetwork<Sentence | Sample>(job, settings, {
    ...words,
    part: { ...words.part, config: { ...config, betweenMarks: markFree } },
    examplesOf: (sentence) => (isolated ? samplesOf(sentence) : wordCount(sentence) > 2 ? [sentence] : []),
    learn(layers, batch, random) {
      const scorer = new GapScorer(layers, config, words.noisyBatch(batch, random));
      const nodes = [...scorer.sentences];
      const goldGaps = isolated ? nodes.map(({ from }, index) => from + (batch[index] as Sample).gap) : followTrees(batch, scorer, nodes);
      scorer.flush();

      const rows = scorer.sentences[batch.length - 1].to;
      const choice = { values: new Float32Array(rows), gradient: new Float32Array(rows) };
      return nodes.reduce((loss, node, index) => {
        const { from, to } = node;
        for (let gap = from; gap < to - 1; gap++) choice.values[gap] = scorer.score(node, gap);
        choice.gradient.fill(0, from, to);
        const nodeLoss = choiceLoss(choice, from, to - from - 1, goldGaps[index] - from);
        for (let gap = from; gap < to - 1; gap++) scorer.addGradient(node, gap, choice.gradient[gap]);
        return loss + nodeLoss;
      }, 0);
    },
    score: (layers) => bracketScore(job.dev, rnnIntSplitter(layers, config, words.inputs), markFree),
  });
  return { ...trained, labels: words.labels };
};

/** Adds every gold constituent of three words or more to `nodes`, and returns each node's gold gap. */
function followTrees(batch: Sentence[], scorer: GapScorer, nodes: GapScorer['sentences']): number[] {
  const depths = batch.flatMap(({ gapDepths }) => [...gapDepths!, Infinity]);
  const goldGaps: number[] = [];
  // The list grows as it is walked.
  for (const node of nodes) {
    let gold = node.from;
    for (let gap = gold + 1; gap < node.to - 1; gap++) if (depths[gap] < depths[gold]) gold = gap;
    goldGaps.push(gold);
    scorer.split(node, gold, nodes);
  }
  return goldGaps;
}

export function bracketScore(dev: Sentence[], split: Annotator, markFree: boolean): number {
  return developmentScore(dev, ['gapDepths', 'coordinations'], markFree ? betweenMarks(split) : split, ['brackets']);
}
