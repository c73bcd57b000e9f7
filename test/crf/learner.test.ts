import { describe, expect, it } from 'vitest';
import { legalTransitions } from '../../lib/crf/chain.js';
import { FeatureExtractor } from '../../lib/crf/features.js';
import { CrfLearner } from '../../lib/crf/learner.js';
import { CrfModel } from '../../lib/crf/model.js';
import { crfSettings } from '../../lib/crf/settings.js';
import { parseTemplates } from '../../lib/crf/templates.js';
import { seededRandom } from '../../lib/random.js';

// A segmenter as a configuration: four tags over one column of characters.
const TAGS = ['B', 'M', 'E', 'S'];
const legal = legalTransitions(TAGS, (from, to) => (from === 'B' || from === 'M') === (to === 'M' || to === 'E'));
const WORDS = ['山', '河流', '图书馆', '大海', '的', '自行车', '学校'];

function examples(seed, count) {
  const random = seededRandom(seed);
  const column = { values: new Int32Array(0), width: 1 };
  const extractor = new FeatureExtractor(parseTemplates('C-1, C, C+1, C-1|C', ['C']), { C: column });
  return Array.from({ length: count }, () => {
    const words = Array.from({ length: 6 }, () => WORDS[Math.floor(random() * WORDS.length)]);
    const tags = words.flatMap((word) => [[3], [0, 2], [0, 1, 2]][word.length - 1]);
    const features = () => {
      column.values = Int32Array.from(words.join(''), (character) => character.charCodeAt(0));
      return extractor.extract(tags.length);
    };
    return { tags, features };
  });
}

function trained(settings) {
  const learner = new CrfLearner(legal, crfSettings.parse(settings));
  const random = seededRandom(1);
  for (const { features, tags } of examples(1, 200)) learner.learn(features(), tags, 0.2, random);
  return learner;
}

describe('the CRF learner', () => {
  it.each(['likelihood', 'perceptron'])('learns another tag set by %s, and keeps it in 8 bits', (objective) => {
    const model = new CrfModel(trained({ objective }).finish());
    for (const { features, tags } of examples(2, 20)) expect(model.decode(features())).toEqual(tags);
  });

  it('keeps no more features than it is allowed', () => {
    const { length } = trained({ maxFeatures: 30 }).finish().featureKeys;
    expect(length).toBeLessThanOrEqual(30);
    expect(length).toBeGreaterThan(25);
  });

  it('restores a state that outgrew its first table', () => {
    const learner = new CrfLearner(legal, crfSettings.parse({ dropout: 0 }));
    const keys = Int32Array.from({ length: 9000 }, (_, at) => at);
    learner.learn({ length: 3, count: 3000, keys, amounts: new Float32Array(9000).fill(1) }, [0, 2, 3], 0.1, seededRandom(1));
    const copy = new CrfLearner(legal, crfSettings.parse({}));
    copy.restore(learner.save());
    expect(copy.finish().featureKeys).toEqual(keys);
    expect(copy.finish()).toEqual(learner.finish());
  });
});
