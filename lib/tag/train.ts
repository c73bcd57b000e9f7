import { z } from 'zod';
import { softmaxLoss } from '../nn/losses.js';
import { developmentScore } from '../train/development.js';
import type { Trainer } from '../train/job.js';
import { trainNetwork } from '../train/network-trainer.js';
import { checked, encoderSettings } from '../train/settings.js';
import { Tally } from '../train/tally.js';
import { prepareWords, wordSettings } from '../train/word-task.js';
import { tagger, tagScores, type TaggerConfig } from './tagger.js';

const schema = z.strictObject({ ...wordSettings, ...encoderSettings([64]) }).omit({ tagSize: true, tagDropout: true });
// A UPOS that goes with an XPOS less often than this is taken for a labelling error.
const RARE_PAIR = 0.02;

export const trainTagger: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'tag settings');
  const pairs = new Map<string, Tally<string>>();
  const words = await prepareWords(job, { ...settings, tagSize: 0, tagDropout: 0 }, ({ xpos, upos }) => {
    upos?.forEach((tag, word) => {
      if (!tag || !xpos?.[word]) return;
      if (!pairs.has(xpos[word])) pairs.set(xpos[word], new Tally());
      pairs.get(xpos[word])!.add(tag);
    });
  });
  const { xpos, upos } = words.part.config;
  const { units, cell, bidirectional } = settings;
  const config: TaggerConfig = {
    ...words.part.config,
    encoder: { units, cell, bidirectional },
    uposOfXpos: xpos.map((tag) => {
      const found = pairs.get(tag) ?? new Tally<string>();
      return found.commonest(RARE_PAIR * Math.max(...found.values())).map((name) => upos.indexOf(name));
    }),
  };
  const kinds = [{ field: 'xpos', tags: xpos, offset: 0 }, { field: 'upos', tags: upos, offset: xpos.length }] as const;

  const trained = await trainNetwork(job, settings, {
    ...words,
    part: { ...words.part, config },
    learn(layers, batch, random) {
      const inputs = words.noisyBatch(batch, random);
      const scores = tagScores(layers, config, inputs);
      let loss = 0;
      batch.forEach((sentence, index) => {
        for (const { field, tags, offset } of kinds) {
          sentence[field]?.forEach((tag, word) => {
            const gold = tags.indexOf(tag);
            if (gold >= 0) loss += softmaxLoss(scores, (inputs.ranges[2 * index] + word) * scores.stride + offset, tags.length, gold);
          });
        }
      });
      return loss;
    },
    score: (layers) => developmentScore(job.dev, ['xpos', 'upos'], tagger(layers, config, words.inputs), ['xpos', 'upos']),
  });
  return { ...trained, labels: { xpos, upos } };
};
