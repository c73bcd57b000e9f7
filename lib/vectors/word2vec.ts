import { ZhpipeError } from '../errors.js';
import { checkSettings, type Word2vecOptions } from './options.js';
import { spoolCorpus, type Word2vecInput } from './corpus.js';
import { Spool } from './spool.js';
import { trainVectors } from './training.js';
import type { WordVectors } from './vector-file.js';
import { chooseVocabulary } from './vocabulary.js';
import { loadWordFilter } from './word-filter.js';

export async function word2vec(input: Word2vecInput, options: Word2vecOptions = {}): Promise<WordVectors> {
  const settings = checkSettings(options);
  // Marks and stop words are dropped from the vocabulary, which is one test for a word and not one for each occurrence.
  const filter = await loadWordFilter({ ...options, joinNames: false });
  const spool = new Spool();
  const report = (done?: number): void => {
    options.signal?.throwIfAborted();
    options.onProgress?.({ words: spool.words, done });
  };
  try {
    await spoolCorpus(input, options, spool, report);
    spool.flush();
    const vocabulary = chooseVocabulary(spool.types, settings.minCount, (word) => !filter || filter([word]).length > 0);
    if (vocabulary.words.length === 0) {
      throw new ZhpipeError('BAD_INPUT', spool.words === 0
        ? 'the input has no words. Give some text.'
        : `no word is left that occurs ${settings.minCount} times or more. Give more text, or lower --min-count.`);
    }
    return { words: vocabulary.words, dim: settings.dim, values: await trainVectors(spool, vocabulary, settings, report) };
  } finally {
    spool.close();
  }
}
