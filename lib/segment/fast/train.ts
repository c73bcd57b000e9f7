import { seededRandom } from '../../random.js';
import type { Trainer, TrainingJob } from '../../train/job.js';
import { checked } from '../../train/settings.js';
import { charactersOf, wordScore } from '../training-text.js';
import { exportModel } from './export.js';
import { Learner } from './learner.js';
import { fastKernel } from './load.js';
import type { FastModel } from './model.js';
import { fastSettings } from './settings.js';
import { surveyCorpus } from './vocabulary.js';

/** A run has this many legs, each ending with a report and a checkpoint. */
const LEGS = 6;
/** After this leg the n-grams that do not fit the table are dropped, and the others learn to do without them. */
const PRUNING_LEG = 4;

interface Position {
  lots: number;
  leg: number;
}

export const trainFast: Trainer = async (job) => {
  const settings = checked(fastSettings, job.settings, 'the settings of the fast segmenter');
  const learner = new Learner(await surveyCorpus(job.corpus, job.fold, settings.minCount), settings);
  const { wordsPerEpoch } = job.corpus;
  const runWords = wordsPerEpoch * (settings.epochs ?? Math.max(2, Math.min(20, 5e6 / wordsPerEpoch)));

  const saved = job.checkpoint.load<Position>();
  if (saved) {
    learner.rows.set(saved.arrays.rows);
    learner.pruned.set(saved.arrays.pruned);
  }
  let leg = saved?.config.leg ?? 0;
  let lots = 0;
  let words = 0;
  for await (const lot of job.corpus.mixed(job.seed, runWords)) {
    const rate = settings.rate * (1 - words / runWords);
    for (const sentence of lot) words += sentence.starts.length;
    if (++lots <= (saved?.config.lots ?? 0)) continue;
    // A generator for each lot, so that a resumed run draws what an unbroken one would.
    learner.learn(charactersOf(lot, job.fold), rate, seededRandom(job.seed + 7919 * lots));
    if (words >= runWords) break;
    if (words < (runWords * (leg + 1)) / LEGS) continue;

    let score: number | undefined;
    if (++leg === PRUNING_LEG) {
      const { model, leftOut } = exportModel(learner, settings.tableBits);
      for (const node of leftOut) learner.pruned[node] = 1;
      score = developmentScore(model, job);
    }
    job.report({ done: words / runWords, loss: learner.takeLoss(), score });
    job.checkpoint.save({ config: { lots, leg } satisfies Position, arrays: { rows: learner.rows, pruned: learner.pruned } });
  }

  const { model } = exportModel(learner, settings.tableBits);
  job.report({ done: 1, loss: learner.takeLoss(), score: developmentScore(model, job) });
  return { part: model };
};

function developmentScore(model: FastModel, { dev, fold }: TrainingJob): number | undefined {
  if (dev.length === 0) return undefined;
  const characters = charactersOf(dev, fold);
  fastKernel(model, fold).cut(characters);
  return wordScore(characters);
}
