import { crfSettings } from '../../crf/settings.js';
import { formatTemplate } from '../../crf/templates.js';
import { readTemplates, trainCrf } from '../../crf/train.js';
import type { Trainer } from '../../train/job.js';
import { checked, count } from '../../train/settings.js';
import { BMES, goldTags } from '../bilstm/bmes.js';
import { CharacterInputs } from '../bilstm/inputs.js';
import { cutterScore, vocabularies } from '../bilstm/train.js';
import { charactersOf } from '../training-text.js';
import { CHARACTER_COLUMNS, characterFeatures, decodingCutter, type PerceptronConfig } from './cutter.js';

const schema = crfSettings.extend({ minCount: count.optional() });
const TEMPLATES = ['unigram-i, unigram, unigram+i (i=1,2); bigram-2; bigram-1; bigram; bigram+1; class-1|class|class+1; starts; inside; ends'];
const MOST_BIGRAMS = 1_000_000;

/** The segmentation paper's linear baseline: a structured perceptron on the BiLSTM's own features. */
export const trainPerceptron: Trainer = async (job) => {
  const settings = checked(schema, { objective: 'perceptron', maxFeatures: 500_000, templates: TEMPLATES, ...job.settings }, 'segment settings');
  const templates = (await readTemplates(settings, CHARACTER_COLUMNS, job)).map(formatTemplate);
  const config: PerceptronConfig = { sizes: { unigram: 1, bigram: 1, class: 1, dictionary: 1 }, templates };
  const arrays = await vocabularies(job, MOST_BIGRAMS, settings.minCount);
  const featuresOf = characterFeatures(templates, new CharacterInputs({ config, arrays }));
  const { weights } = await trainCrf(job, {
    legal: BMES.transitions as Float32Array,
    examples(sentence, learn) {
      const { codes, gold } = charactersOf([sentence], job.fold);
      learn(featuresOf(codes, { from: 0, to: codes.length }), goldTags(gold));
    },
    score: (decoder) => (job.dev.length > 0 ? cutterScore(job, decodingCutter(featuresOf, decoder)) : undefined),
  }, settings);
  return { part: { config, arrays: { ...arrays, ...weights } } };
};
