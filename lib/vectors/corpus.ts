import { ZhpipeError } from '../errors.js';
import { loadStages } from '../parallel/loaded-stages.js';
import { formsOf, type TextRecord } from '../record.js';
import { spoolFiles } from './corpus-files.js';
import type { Word2vecOptions } from './options.js';
import type { Spool } from './spool.js';
import { wordFilter } from './word-filter.js';

type Line = readonly string[] | TextRecord;

/** Files and folders, with `-` for standard input; or else any source of lists of words, or of a pipeline's records. */
export type Word2vecInput = string | readonly string[] | Iterable<Line> | AsyncIterable<Line>;

const LINES_PER_LOT = 256;

/** Reads the whole input into `spool`, calling `afterLot` as it goes. */
export async function spoolCorpus(input: Word2vecInput, options: Word2vecOptions, spool: Spool, afterLot: () => void): Promise<void> {
  if (typeof input === 'string') return spoolFiles([input], options, spool, afterLot);
  if (Array.isArray(input) && input.length > 0 && isStrings(input)) return spoolFiles(input, options, spool, afterLot);

  const records: TextRecord[] = [];
  let count = 0;
  for await (const item of input as AsyncIterable<unknown>) {
    count++;
    if (Array.isArray(item) && isStrings(item)) {
      if (options.joinNames) throw new ZhpipeError('BAD_OPTION', 'joinNames needs tags, which a list of words lacks. Give files or records.');
      spool.addWords(item);
    } else if (typeof (item as TextRecord | null)?.text === 'string') {
      records.push(item as TextRecord);
    } else {
      throw new ZhpipeError('BAD_INPUT', `item ${count} is neither a list of words nor a record. Pass text through readText() first.`);
    }
    if (count % LINES_PER_LOT > 0) continue;
    await spoolRecords(records.splice(0), options, spool);
    afterLot();
  }
  await spoolRecords(records, options, spool);
}

const isStrings = (items: unknown[]): items is string[] => items.every((item) => typeof item === 'string');

async function spoolRecords(records: TextRecord[], options: Word2vecOptions, spool: Spool): Promise<void> {
  const { joinNames } = options;
  const unready = records.filter(({ sentences }) => !sentences || (joinNames && sentences.some(({ xpos }) => !xpos)));
  if (unready.length > 0) (await loadStages(joinNames ? ['segment', 'tag'] : ['segment'], options))(unready);
  const filter = wordFilter({ joinNames });
  for (const { sentences = [] } of records) spool.addWords(sentences.flatMap((sentence) => filter(formsOf(sentence), sentence.xpos)));
}
