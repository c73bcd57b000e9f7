import { Pack } from '../../lib/pack/pack.js';
import { formsOf, type TextRecord } from '../../lib/record.js';
import { CUT, JOIN, OPEN, type Cutter } from '../../lib/segment/characters.js';
import { segmenterOf } from '../../lib/segment/segmenter.js';
import { WordFinder } from '../../lib/segment/word-finder.js';
import { parseEntry } from '../../lib/text/dictionary-file.js';
import { UserDictionary } from '../../lib/text/user-dictionary.js';

export const pack = Pack.open('news');

const always = (gap: number): Cutter => ({ gaps, bounds }) => {
  for (let index = 0; index < bounds.at(-1)!; index++) if (gaps[index] === OPEN) gaps[index] = gap;
};
/** The two worst models. What holds under both is the rules' doing, and so holds for any segmenter. */
export const cutsAll = always(CUT);
export const joinsAll = always(JOIN);

export function finderOf(cutter: Cutter, entries: string[] = [], wholeLines = false) {
  const dictionary = entries.length > 0 ? new UserDictionary(pack.fold) : undefined;
  for (const entry of entries) dictionary!.add(parseEntry(entry, new Set()));
  return new WordFinder(pack, cutter, dictionary, wholeLines);
}

export const recordOf = (text: string): TextRecord => ({ text, place: { fileNumber: 1, line: 1 } });

export function sentencesOf(text: string, finder: WordFinder) {
  const record = recordOf(text);
  segmenterOf(finder)([record]);
  return record.sentences!;
}

export const wordsOf = (text: string, finder: WordFinder) => sentencesOf(text, finder).flatMap(formsOf);
