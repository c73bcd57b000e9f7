import { missingStage, sentencesFor } from '../formats/faults.js';
import { createWriter, type FormatOptions, type OutputFormat, type Writer } from '../formats/index.js';
import { spacelessForms } from '../formats/words.js';
import type { TextRecord } from '../record.js';
import type { WordFilterOptions } from '../vectors/word-filter.js';

export const filtersWords = ({ dropMarks, joinNames, stopwords = [] }: WordFilterOptions): boolean =>
  Boolean(dropMarks || joinNames || stopwords.length > 0);

/** A format's writer. That of `words` applies the word filter. */
export async function loadWriter(format: OutputFormat, options: FormatOptions & WordFilterOptions): Promise<Writer> {
  const writer = createWriter(format, options);
  const filter =
    format === 'words' && filtersWords(options) && (await (await import('../vectors/word-filter.js')).loadWordFilter(options));
  if (!filter) return writer;

  const write = (record: TextRecord): string => {
    const sentences = sentencesFor(format, record).map((sentence) => {
      if (options.joinNames && !sentence.xpos) throw missingStage('with names joined, words', 'XPOS tags', 'segment', record);
      return filter(spacelessForms(sentence), sentence.xpos).join(' ');
    });
    return `${sentences.filter(Boolean).join(' ')}\n`;
  };
  return { ...writer, write };
}
