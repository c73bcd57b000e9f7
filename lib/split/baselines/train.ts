import { z } from 'zod';
import { crfSettings } from '../../crf/settings.js';
import { formatTemplate } from '../../crf/templates.js';
import { readTemplates, trainCrf } from '../../crf/train.js';
import { ScoredSequences, type Sequence } from '../../nn/sequence-tagger.js';
import type { Trainer } from '../../train/job.js';
import { trainNetwork } from '../../train/network-trainer.js';
import { checked, encoderSettings, size } from '../../train/settings.js';
import { prepareWords, wordSettings } from '../../train/word-task.js';
import { isMarkFree } from '../between-marks.js';
import { samplesOf } from '../isolated.js';
import { bracketScore } from '../train.js';
import { decodingSplitter, SCHEMES, WORD_COLUMN, wordFeatures, type CrfSplitterConfig } from './crf.js';
import { BI_CHAIN, biSequence, recurrentSplitter, type RecurrentSplitterConfig } from './recurrent.js';

const window = size.max(7).default(2);
const recurrentSchema = z.strictObject({ ...wordSettings, ...encoderSettings([64]), window, transitions: z.boolean().default(false) });
const crfSchema = crfSettings.extend({ window, scheme: z.enum(['lr', 'beo']) });

export const trainRecurrentSplitter: Trainer = async (job) => {
  const settings = checked(recurrentSchema, job.settings, 'split settings');
  const words = await prepareWords(job, settings);
  const { units, cell, bidirectional, window, transitions } = settings;
  const config: RecurrentSplitterConfig = {
    ...words.part.config, learner: 'recurrent', window, encoder: { units, cell, bidirectional }, topUnits: 0, transitions,
  };
  const betweenMarks = await isMarkFree(job.corpus);
  const trained = await trainNetwork<Sequence>(job, settings, {
    ...words,
    part: { ...words.part, config: { ...config, betweenMarks } },
    examplesOf: (sentence) => samplesOf(sentence).map((sample) => biSequence(sample, sample.gap)),
    learn: (layers, batch, random) => new ScoredSequences(layers, config, BI_CHAIN, batch, words.noisyBatch(batch, random)).loss(),
    score: (layers) => bracketScore(job.dev, recurrentSplitter(layers, config, words.inputs), betweenMarks),
  });
  return { ...trained, labels: words.labels };
};

export const trainCrfSplitter: Trainer = async (job) => {
  const settings = checked(crfSchema, job.settings, 'split settings');
  settings.templates ??= windowTemplates(settings.window);
  const templates = (await readTemplates(settings, WORD_COLUMN, job)).map(formatTemplate);
  const config: CrfSplitterConfig = { learner: 'crf', scheme: settings.scheme, templates };
  const betweenMarks = await isMarkFree(job.corpus);
  const scheme = SCHEMES[settings.scheme];
  const featuresOf = wordFeatures(templates, job.fold);
  const { weights } = await trainCrf(job, {
    legal: scheme.legal,
    examples(sentence, learn) {
      for (const sample of samplesOf(sentence)) learn(featuresOf(sample), sample.starts.map((_, word) => scheme.tagAt(word - sample.gap)));
    },
    score: (decoder) => (job.dev.length > 0 ? bracketScore(job.dev, decodingSplitter(config, decoder, job.fold), betweenMarks) : undefined),
  }, settings);
  return { part: { config: { ...config, betweenMarks }, arrays: weights } };
};

/** Each word of the window, and each pair of neighbours in it. */
function windowTemplates(radius: number): string[] {
  const terms = Array.from({ length: 2 * radius + 1 }, (_, index) => `W${index < radius ? '' : '+'}${index - radius}`);
  return [...terms, ...terms.slice(1).map((term, index) => `${terms[index]}|${term}`)];
}
