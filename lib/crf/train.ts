import { ZhpipeError } from '../errors.js';
import { readLines } from '../io/lines.js';
import { seededRandom } from '../random.js';
import type { Sentence } from '../record.js';
import type { TrainingJob } from '../train/job.js';
import { withEncodingRemedy } from '../io/encoding-remedy.js';
import type { Features } from './features.js';
import { CrfLearner } from './learner.js';
import { CrfModel, type CrfWeights, type Decoder } from './model.js';
import type { CrfSettings } from './settings.js';
import { parseTemplates, uniqueTemplates, type Template } from './templates.js';

/** What a stage tells the CRF trainer about its problem. */
export interface CrfTask {
  /** From `legalTransitions`. It also gives the number of tags. */
  legal: Float32Array;
  /** Calls `learn` for each sequence in the sentence. */
  examples(sentence: Sentence, learn: (features: Features, gold: ArrayLike<number>) => void): void;
  /** Percent, on the development set, if there is one. */
  score(decoder: Decoder): number | undefined;
}

const REPORTS = 10;
const CHECKPOINT_MILLISECONDS = 60_000;

/** Enough to fit a few sentences, 10 for 90,000 words, and 3 from a million up. More than that overfits. */
const defaultEpochs = (words: number): number => Math.max(3, Math.min(200, Math.round(3000 / Math.sqrt(words))));

export async function readTemplates(settings: CrfSettings, columns: readonly string[], job: TrainingJob): Promise<Template[]> {
  const file = settings.templateFile && job.resolve(settings.templateFile);
  const templates: Template[] = [];
  if (file) {
    let line = 0;
    try {
      for await (const lot of readLines(file)) {
        for (const text of lot) templates.push(...parseTemplates(text, columns, { file, line: ++line }));
      }
    } catch (error) {
      throw withEncodingRemedy(error, 'the templates are not UTF-8. Save them as UTF-8.');
    }
  } else {
    templates.push(...(settings.templates ?? []).flatMap((text) => parseTemplates(text, columns)));
  }
  if (templates.length === 0) {
    const reason = 'there are no templates. Give at least one, such as W|P.';
    throw new ZhpipeError(file ? 'BAD_INPUT' : 'BAD_OPTION', reason, { position: { file } });
  }
  return uniqueTemplates(templates);
}

/** Streams the job's corpus through a learner. `job.corpus.once()` must have been read through. */
export async function trainCrf(
  job: TrainingJob, task: CrfTask, settings: CrfSettings,
): Promise<{ weights: CrfWeights; score?: number }> {
  await job.corpus.measure();
  const { wordsPerEpoch } = job.corpus;
  const epochs = settings.epochs ?? defaultEpochs(wordsPerEpoch);
  const totalWords = epochs * wordsPerEpoch;
  const learner = new CrfLearner(task.legal, settings);
  const saved = job.checkpoint.load<{ words: number }>();
  if (saved) learner.restore(saved.arrays);

  let words = 0;
  let savedAt = Date.now();
  let [loss, positions] = [0, 0];
  training: for await (const sentences of job.corpus.mixed(job.seed, totalWords)) {
    for (const sentence of sentences) {
      const done = words / totalWords;
      words += sentence.starts.length;
      if (saved && words <= saved.config.words) continue;
      if (done >= 1) break training;
      // Seeded by the place in the run, so that a resumed run drops the same features.
      const random = seededRandom(job.seed + words);
      task.examples(sentence, (features, gold) => {
        loss += learner.learn(features, gold, settings.learningRate * (1 - done), random);
        positions += features.length;
      });
      if (words < totalWords && Math.floor((REPORTS * words) / totalWords) > Math.floor(REPORTS * done)) {
        job.report({ done: words / totalWords, loss: loss / (positions || 1), score: task.score(learner) });
        [loss, positions] = [0, 0];
      }
      if (Date.now() - savedAt >= CHECKPOINT_MILLISECONDS) {
        job.checkpoint.save({ config: { words }, arrays: learner.save() });
        savedAt = Date.now();
      }
    }
  }
  const weights = learner.finish();
  const score = task.score(new CrfModel(weights));
  job.report({ done: 1, loss: loss / (positions || 1), score });
  return { weights, score };
}
