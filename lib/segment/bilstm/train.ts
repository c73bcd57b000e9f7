import { z } from 'zod';
import { ZhpipeError } from '../../errors.js';
import { textKey } from '../../nn/key-table.js';
import { softmaxLoss } from '../../nn/losses.js';
import type { Part } from '../../pack/part.js';
import { formsOf } from '../../record.js';
import { readWords } from '../../text/dictionary-file.js';
import { foldText } from '../../text/fold.js';
import type { Trainer, TrainingJob } from '../../train/job.js';
import { dropIds, trainNetwork } from '../../train/network-trainer.js';
import { checked, count, encoderSettings, scheduleSettings, share, size } from '../../train/settings.js';
import { defaultMinCount, Tally } from '../../train/tally.js';
import type { Cutter } from '../characters.js';
import { loadFastKernel } from '../fast/load.js';
import { charactersOf, wordScore } from '../training-text.js';
import { BMES, goldTags } from './bmes.js';
import { bilstmCutter, characterScores, type SegmenterConfig } from './cutter.js';
import { dictionaryKeys, LONGEST_FEATURE, type DictionaryKeys } from './dictionary.js';
import { bigramKey, CharacterInputs } from './inputs.js';

const schema = z.strictObject({
  ...scheduleSettings,
  ...encoderSettings([64]),
  unigramSize: size.default(64),
  bigramSize: size.default(24),
  classSize: size.default(8),
  dictionarySize: size.default(8),
  bigrams: count.default(200_000),
  minCount: count.optional(),
  unigramDropout: share.default(0.02),
  bigramDropout: share.default(0.25),
  dictionaryDropout: share.default(0.15),
  decoder: z.enum(['viterbi', 'greedy']).default('viterbi'),
  linearWeight: z.number().positive().optional(),
  lexicon: z.string().optional(),
});

const MOST_UNIGRAMS = 8000;

export const trainSegmenter: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'segment settings');
  const { units, cell, bidirectional } = settings;
  const config: SegmenterConfig = {
    sizes: { unigram: settings.unigramSize, bigram: settings.bigramSize, class: settings.classSize, dictionary: settings.dictionarySize },
    encoder: { units, cell, bidirectional },
    decoder: settings.decoder,
    linear: linearPartner(job, settings.linearWeight),
  };
  const linear = config.linear && loadFastKernel(job.pack!);
  const lexicon = settings.lexicon === undefined ? [] : await readWords([job.resolve(settings.lexicon)]);
  const arrays = await vocabularies(job, settings.bigramSize > 0 ? settings.bigrams : 0, settings.minCount);
  // As with `--lexicon`, the network learns from its corpus's dictionary, and then reads with the larger one.
  const part = { config, arrays: { ...arrays, ...dictionaryKeys(lexicon.map((word) => foldText(word, job.fold)), arrays) } };
  const [inputs, finalInputs] = [new CharacterInputs({ config, arrays }), new CharacterInputs(part)];

  return trainNetwork(job, settings, {
    part,
    tables: inputs.tables,
    lengthOf: ({ text }) => text.length,
    learn(layers, batch, random) {
      const { codes, gold, bounds } = charactersOf(batch, job.fold);
      const pieces = batch.map((_, index) => ({ from: bounds[index], to: bounds[index + 1] }));
      const features = inputs.batch(codes, pieces, () => random() < settings.dictionaryDropout);
      dropIds(features.lookups, { unigram: settings.unigramDropout, bigram: settings.bigramDropout }, random);
      const scores = characterScores(layers, config, features);
      return goldTags(gold).reduce((loss, tag, at) => loss + softmaxLoss(scores, at * scores.stride, BMES.tagCount, tag), 0);
    },
    score: (layers) => cutterScore(job, bilstmCutter(layers, config, finalInputs, linear)),
  });
};

function linearPartner({ pack }: TrainingJob, weight?: number): SegmenterConfig['linear'] {
  if (weight === undefined) return undefined;
  if (!pack?.parts.fast) throw new ZhpipeError('BAD_OPTION', 'the setting "linearWeight" needs the stage fast, and the pack has none yet. Train it first.');
  return { weight, sha256: pack.parts.fast.sha256 };
}

export function cutterScore({ dev, fold }: TrainingJob, cut: Cutter): number {
  const characters = charactersOf(dev, fold);
  cut(characters);
  return wordScore(characters);
}

/** The arrays that `CharacterInputs` reads. */
export async function vocabularies({ corpus, fold }: TrainingJob, mostBigrams: number, chosenMinCount?: number): Promise<Part['arrays'] & DictionaryKeys> {
  const [unigrams, bigrams, words] = [new Tally<number>(), new Tally<number>(), new Tally<string>()];
  for await (const lot of corpus.once()) {
    const { codes, bounds } = charactersOf(lot, fold);
    lot.forEach((sentence, index) => {
      for (let at = bounds[index]; at < bounds[index + 1]; at++) {
        unigrams.add(codes[at]);
        bigrams.add(bigramKey(codes, at, bounds[index + 1]));
      }
      for (const form of formsOf(sentence)) words.add(foldText(form, fold));
    });
  }
  const minCount = chosenMinCount ?? defaultMinCount(corpus.wordsPerEpoch);
  const { entries, prefixes } = dictionaryKeys(words.commonest(minCount).filter((word) => word.length <= LONGEST_FEATURE));
  const listed = new Set(entries);
  return {
    unigrams: Int32Array.from(unigrams.commonest(minCount, MOST_UNIGRAMS)),
    bigrams: Int32Array.from(bigrams.commonest(minCount, mostBigrams)),
    entries,
    prefixes,
    // Not read by the network: evaluation tells unseen words by it.
    otherWords: Int32Array.from(words.keys(), (word) => textKey(word, 0, word.length, fold)).filter((key) => !listed.has(key)),
  };
}
