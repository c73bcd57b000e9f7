import { formatTemplate } from '../crf/templates.js';
import { readTemplates, trainCrf } from '../crf/train.js';
import type { Trainer } from '../train/job.js';
import { checked } from '../train/settings.js';
import { COLUMN_NAMES } from './columns.js';
import { columnsOf, crfAnnotator, featuriser, type CrfConfig } from './crf.js';
import { Layers } from './layers.js';
import { DEFAULT_TEMPLATES, DEFAULT_VECTOR_TEMPLATES } from './methods.js';
import { scoreSpans } from './score.js';
import { coordinateSettings } from './settings.js';
import { surveyCorpus } from './survey.js';
import { LEGAL_TRANSITIONS } from './tags.js';
import { buildWordTables } from './word-tables.js';

export const trainCoordinator: Trainer = async (job) => {
  const settings = checked(coordinateSettings, job.settings, 'the settings of coordinate');
  settings.templates ??= settings.vectors ? DEFAULT_VECTOR_TEMPLATES : DEFAULT_TEMPLATES;
  const templates = await readTemplates(settings, COLUMN_NAMES, job);
  const tables = await buildWordTables(columnsOf(templates), settings, job);
  const { xpos, clauses } = await surveyCorpus(job);
  const config: CrfConfig = { templates: templates.map(formatTemplate), clauses: settings.clauses ?? clauses, layers: settings.layers };

  const layers = new Layers(job.fold, config);
  const featuresOf = featuriser(templates, tables, job.fold);
  const { weights, score } = await trainCrf(job, {
    legal: LEGAL_TRANSITIONS,
    examples(sentence, learn) {
      for (const { stretch, tags } of layers.examples(sentence)) learn(featuresOf(stretch), tags);
    },
    score: (decoder) => (job.dev.length > 0 ? scoreSpans(job.dev, crfAnnotator(layers, featuresOf, decoder)) : undefined),
  }, settings);
  const summary = `${weights.featureKeys.length} features${score === undefined ? '' : `, span F1 ${score.toFixed(2)}`}`;
  return { part: { config, arrays: { ...weights, ...tables } }, labels: { xpos }, summary };
};
