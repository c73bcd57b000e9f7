import { z } from 'zod';
import { KIND_TABLE, ScoredSequences, type Sequence } from '../../nn/sequence-tagger.js';
import type { Trainer } from '../../train/job.js';
import { trainNetwork } from '../../train/network-trainer.js';
import { checked, count, encoderSettings, size } from '../../train/settings.js';
import { prepareWords, wordSettings } from '../../train/word-task.js';
import { Layers as Nesting } from '../layers.js';
import { scoreSpans } from '../score.js';
import { surveyCorpus } from '../survey.js';
import { bilstmCoordinator, sequenceOf, SPAN_CHAIN, type BilstmCrfConfig } from './coordinator.js';

const schema = z.strictObject({
  ...wordSettings,
  ...encoderSettings([56, 56]),
  topUnits: size.default(40),
  clauses: z.enum(['marked', 'all']).optional(),
  layers: count.default(3),
});

export const trainBilstmCoordinator: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'coordinate settings');
  const words = await prepareWords(job, settings);
  const { units, cell, bidirectional, topUnits } = settings;
  const config: BilstmCrfConfig = {
    ...words.part.config, window: 0, encoder: { units, cell, bidirectional }, topUnits, transitions: true,
    layers: settings.layers, clauses: settings.clauses ?? (await surveyCorpus(job)).clauses,
  };
  const nesting = new Nesting(job.fold, config);

  const trained = await trainNetwork<Sequence>(job, settings, {
    ...words,
    part: { ...words.part, config },
    tables: { ...words.tables, ...KIND_TABLE },
    examplesOf: (sentence) => nesting.examples(sentence).map(({ stretch, tags }) => sequenceOf(stretch, tags)),
    learn: (layers, batch, random) => new ScoredSequences(layers, config, SPAN_CHAIN, batch, words.noisyBatch(batch, random)).loss(),
    score: (layers) => scoreSpans(job.dev, bilstmCoordinator(layers, config, words.inputs, nesting)),
  });
  return { ...trained, labels: words.labels };
};
