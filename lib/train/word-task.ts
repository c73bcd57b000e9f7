import { z } from 'zod';
import { ZhpipeError } from '../errors.js';
import { textKey } from '../nn/key-table.js';
import type { Parameters } from '../nn/parameters.js';
import { dequantise, type QuantisedWeights } from '../nn/weights.js';
import { wordCount, WordInputs, type WordBatch, type WordInputConfig } from '../nn/word-inputs.js';
import type { Labels } from '../pack/pack.js';
import type { Part } from '../pack/part.js';
import type { Random } from '../random.js';
import type { Sentence } from '../record.js';
import type { TrainingJob } from './job.js';
import { dropIds, type Task } from './network-trainer.js';
import { count, scheduleSettings, share, size } from './settings.js';
import { defaultMinCount, Tally } from './tally.js';

/** The settings that the networks over words have in common. */
export const wordSettings = {
  ...scheduleSettings,
  wordSize: size.default(48),
  characterSize: size.default(32),
  lengthSize: size.default(8),
  tagSize: size.default(16),
  minCount: count.optional(),
  vocabulary: count.default(100_000),
  wordDropout: share.default(0.1),
  tagDropout: share.default(0.05),
  /** A word2vec file for the word table to start from. It sets `wordSize`. */
  vectors: z.string().optional(),
  /** A stage of the same pack whose vocabularies, embeddings and encoder this one starts from. */
  start: z.enum(['tag', 'attach', 'split']).optional(),
};
type WordSettings = z.infer<z.ZodObject<typeof wordSettings>>;

export interface WordTask extends Pick<Task, 'tables' | 'initialise' | 'lengthOf'> {
  part: Part<WordInputConfig>;
  inputs: WordInputs;
  /** The tags that the network reads. */
  labels: Labels;
  /** A training batch, with some inputs dropped. */
  noisyBatch(sentences: Sentence[], random: Random): WordBatch;
}

const MOST_CHARACTERS = 8000;

/** Reads the corpus once to build the vocabularies, showing each sentence to `visit` on the way. */
export async function prepareWords(job: TrainingJob, settings: WordSettings, visit?: (sentence: Sentence) => void): Promise<WordTask> {
  const { fold } = job;
  const [words, characters, xpos, upos] = [new Tally<number>(), new Tally<number>(), new Tally<string>(), new Tally<string>()];
  for await (const lot of job.corpus.once()) {
    for (const sentence of lot) {
      const { text, starts, ends } = sentence;
      for (let word = 0; word < starts.length; word++) {
        words.add(textKey(text, starts[word], ends[word], fold));
        characters.add(fold[text.charCodeAt(starts[word])]);
        characters.add(fold[text.charCodeAt(ends[word] - 1)]);
        if (sentence.xpos?.[word]) xpos.add(sentence.xpos[word]);
        if (sentence.upos?.[word]) upos.add(sentence.upos[word]);
      }
      visit?.(sentence);
    }
  }

  const vectors = settings.vectors === undefined ? undefined
    : await (await import('../vectors/vector-file.js')).readVectors(job.resolve(settings.vectors));
  const vectorKeys = vectors?.words.map((word) => textKey(word, 0, word.length, fold)) ?? [];
  const minCount = settings.minCount ?? defaultMinCount(job.corpus.wordsPerEpoch);
  const start = settings.start && startingPart(job, settings.start);
  const part: Part<WordInputConfig> = {
    config: {
      inputs: { word: vectors?.dim ?? settings.wordSize, character: settings.characterSize, length: settings.lengthSize, tag: settings.tagSize },
      xpos: start?.config.xpos ?? xpos.commonest(),
      upos: start?.config.upos ?? upos.commonest(),
    },
    arrays: {
      words: start?.arrays.words.subarray(0, settings.vocabulary)
        ?? Int32Array.from(new Set([...words.commonest(minCount), ...vectorKeys])).subarray(0, settings.vocabulary),
      characters: start?.arrays.characters ?? Int32Array.from(characters.commonest(minCount, MOST_CHARACTERS)),
    },
  };
  const inputs = new WordInputs(part, fold);
  if (Object.keys(inputs.tables).length === 0) throw new ZhpipeError('BAD_OPTION', 'the network has no inputs. Give "wordSize" a value above 0.');
  const shares = { word: settings.wordDropout, xpos: settings.tagDropout, upos: settings.tagDropout };

  return {
    part, inputs, tables: inputs.tables, lengthOf: wordCount,
    labels: settings.tagSize > 0 ? { xpos: part.config.xpos, upos: part.config.upos } : {},
    initialise(parameters) {
      if (start) copyShared(start, parameters);
      if (vectors) copyVectors(vectors.values, vectorKeys.map((key) => inputs.words.get(key)), parameters, settings.tableRange);
    },
    noisyBatch(sentences, random) {
      const batch = inputs.batch(sentences);
      dropIds(batch.lookups, shares, random);
      return batch;
    },
  };
}

function startingPart(job: TrainingJob, name: NonNullable<WordSettings['start']>): Part<WordInputConfig> & QuantisedWeights {
  const part = job.pack?.parts[name] && job.pack.read<WordInputConfig & QuantisedWeights['config']>(name);
  if (!part?.config.inputs) throw new ZhpipeError('BAD_OPTION', `the setting "start" names ${name}, and the pack has no such network yet. Train it first.`);
  return part;
}

function copyShared(start: QuantisedWeights, parameters: Parameters): void {
  for (const [name, weight] of dequantise(start)) {
    const table = parameters.get(name);
    if (table?.columns === weight.columns) table.values.set(weight.values.subarray(0, table.values.length));
    // An encoder layer of another shape is replaced by a fresh one when the network first runs.
    else if (name.startsWith('encoder') && parameters.has('xpos') === 'xpos' in start.config.shapes) parameters.obtain(name, weight).values.set(weight.values);
  }
}

/** `rows[i]` is the table row of vector i, or 0. Each vector is scaled to the size that random ones would have. */
function copyVectors(values: Float32Array, rows: number[], parameters: Parameters, tableRange: number): void {
  const table = parameters.get('word')!;
  const { columns } = table;
  // Backwards, so that where words fold to one row the commonest has it.
  for (let index = rows.length - 1; index >= 0; index--) {
    const vector = values.subarray(index * columns, (index + 1) * columns);
    const scale = (tableRange * Math.sqrt(columns)) / (Math.hypot(...vector) || 1);
    if (rows[index] > 0) table.values.set(vector.map((value) => value * scale), rows[index] * columns);
  }
}
