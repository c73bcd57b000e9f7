import { oneOf, ZhpipeError } from '../errors.js';
import { createParser, INPUT_FORMATS, inputFormatOf, type InputFormat } from '../formats/index.js';
import { listFiles } from '../io/files.js';
import { inputName } from '../io/input.js';
import type { LineBlock } from '../io/line-cutter.js';
import { decodeLines } from '../io/lines.js';
import { formsOf, type TextRecord } from '../record.js';
import type { Stage } from '../stage.js';
import { readUnlimitedLines } from './long-lines.js';
import type { Word2vecOptions } from './options.js';
import type { Spool } from './spool.js';
import { wordFilter } from './word-filter.js';

/** Files and folders (`-` or none is standard input); or else any source of lists of words, or of a pipeline's records. */
export type Word2vecInput = string | readonly string[] | Iterable<readonly string[] | TextRecord> | AsyncIterable<readonly string[] | TextRecord>;

const ITEMS_PER_LOT = 256;

/** Reads the whole input into `spool`, calling `afterLot` as it goes. */
export async function spoolCorpus(input: Word2vecInput, options: Word2vecOptions, spool: Spool, afterLot: () => void): Promise<void> {
  const from = options.from === undefined ? undefined : oneOf('input format', options.from, INPUT_FORMATS);
  const addRecords = recordSpooler(options, spool);
  if (typeof input === 'string' || (Array.isArray(input) && input.every((item) => typeof item === 'string'))) {
    for (const path of listFiles([input].flat() as string[])) await spoolFile(path, from ?? inputFormatOf(path) ?? 'text');
  } else {
    await spoolItems(input);
  }

  async function spoolFile(path: string, format: InputFormat): Promise<void> {
    const file = inputName(path);
    const parser = createParser(format, { file, field: options.field });
    for await (const block of readUnlimitedLines(path, format, options.encoding)) {
      const lines = linesOf(block, file);
      if (format === 'words' && !options.joinNames) for (const line of lines) spool.addSpaced(line);
      else await addRecords(lines.flatMap((line, index) => parser.push(line, block.firstLine + index) ?? []));
      afterLot();
    }
    await addRecords([parser.end() ?? []].flat());
  }

  async function spoolItems(items: Iterable<unknown> | AsyncIterable<unknown>): Promise<void> {
    const records: TextRecord[] = [];
    let count = 0;
    for await (const item of items) {
      count++;
      if (Array.isArray(item) && item.every((word) => typeof word === 'string')) {
        for (const word of item) spool.addWord(word);
        spool.endLine();
      } else if (typeof (item as TextRecord | null)?.text === 'string') {
        records.push(item as TextRecord);
      } else {
        throw new ZhpipeError('BAD_INPUT', `item ${count} is neither a list of words nor a record. Pass text through readText() first.`);
      }
      if (count % ITEMS_PER_LOT > 0) continue;
      await addRecords(records.splice(0));
      afterLot();
    }
    await addRecords(records);
  }
}

function linesOf(block: LineBlock, file: string): string[] {
  return decodeLines(block, file).map((line) => {
    if (typeof line !== 'string') throw line;
    return line;
  });
}

/** A model is loaded only once a record needs it. */
function recordSpooler(options: Word2vecOptions, spool: Spool): (records: TextRecord[]) => Promise<void> {
  const stages: { segment?: Stage; tag?: Stage } = {};
  const run = async (name: keyof typeof stages, records: TextRecord[]): Promise<void> => {
    if (records.length > 0) (stages[name] ??= await (await import('../stages.js')).loadStage(name, options))(records);
  };
  const joinNames = options.joinNames ? wordFilter({ joinNames: true }) : undefined;
  const lacksTags = ({ sentences }: TextRecord): boolean => !sentences || sentences.some(({ xpos }) => !xpos);

  return async (records) => {
    const untagged = joinNames ? records.filter(lacksTags) : [];
    // The tagger needs sentences of bounded length, which the segmenter also cuts from lines of words.
    await run('segment', joinNames ? untagged : records.filter(({ sentences }) => !sentences));
    await run('tag', untagged);
    for (const { sentences = [] } of records) {
      for (const sentence of sentences) {
        const forms = formsOf(sentence);
        for (const word of joinNames?.(forms, sentence.xpos) ?? forms) spool.addWord(word);
      }
      spool.endLine();
    }
  };
}
