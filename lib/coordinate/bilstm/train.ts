import { z } from 'zod';
import { likelihoodLoss } from '../../crf/chain.js';
import type { Trainer } from '../../train/job.js';
import { trainNetwork } from '../../train/network-trainer.js';
import { checked, count, encoderSettings } from '../../train/settings.js';
import { prepareWords, wordSettings } from '../../train/word-task.js';
import { Layers as Nesting } from '../layers.js';
import { scoreSpans } from '../score.js';
import { surveyCorpus } from '../survey.js';
import { TAGS } from '../tags.js';
import { bilstmCoordinator, DEPTHS, excerptOf, ScoredStretches, type BilstmCrfConfig, type Excerpt } from './coordinator.js';

const schema = z.strictObject({
  ...wordSettings,
  ...encoderSettings([56, 56]),
  topUnits: count.default(40),
  clauses: z.enum(['marked', 'all']).optional(),
  layers: count.default(3),
});

export const trainBilstmCoordinator: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'coordinate settings');
  const words = await prepareWords(job, settings);
  const { units, cell, bidirectional, topUnits } = settings;
  const config: BilstmCrfConfig = {
    ...words.part.config, encoder: { units, cell, bidirectional }, topUnits,
    layers: settings.layers, clauses: settings.clauses ?? (await surveyCorpus(job)).clauses,
  };
  const nesting = new Nesting(job.fold, config);

  const trained = await trainNetwork<Excerpt>(job, settings, {
    ...words,
    part: { ...words.part, config },
    tables: { ...words.tables, depth: { rows: DEPTHS, columns: 8 } },
    examplesOf: (sentence) => nesting.examples(sentence).map(({ stretch, tags }) => excerptOf(stretch, tags)),
    learn(layers, batch, random) {
      const scored = new ScoredStretches(layers, config, batch, words.noisyBatch(batch, random));
      return batch.reduce((loss, { tags }, index) => loss + likelihoodLoss(scored.chain, scored.emissionsOf(index), tags, {
        // Training runs on tfjs, whose rows have no padding.
        emissions: scored.emissions.gradient.subarray(scored.ranges[2 * index] * TAGS.length),
        transitions: scored.transitions.gradient,
      }), 0);
    },
    score: (layers) => scoreSpans(job.dev, bilstmCoordinator(layers, config, words.inputs, nesting)),
  });
  return { ...trained, labels: words.labels };
};
