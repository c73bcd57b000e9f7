import { gzipSync } from 'node:zlib';
import { ZhpipeError } from '../errors.js';
import type { FormatOptions, InputFormat, OutputFormat } from '../formats/index.js';
import { lumpsOf, type Lump, type Written } from '../formats/spool.js';
import { orFault, parseBlock, type Block } from '../io/blocks.js';
import { decodeLines, isValidUtf8 } from '../io/lines.js';
import { filtersWords, loadWriter } from '../io/writers.js';
import type { TextRecord } from '../record.js';
import type { ModelOptions, StageName } from '../stage.js';
import type { WordFilterOptions } from '../vectors/word-filter.js';
import { loadStages, loadWordsShortCut } from './loaded-stages.js';
import { toPlain, type PlainError } from './plain-error.js';

/** What the command does to each block. It is plain data, so that a worker can be given it. */
export interface Job {
  inputFormats: InputFormat[];
  /** None for `convert`, which derives what it can from the input. */
  stages: StageName[];
  models: ModelOptions;
  outputs: JobOutput[];
  writing: FormatOptions & WordFilterOptions;
  skipsFaults: boolean;
}

export interface JobOutput {
  format: OutputFormat;
  isGzip: boolean;
}

export interface BlockResult {
  /** For each output, finished lumps. Unless faults are skipped, they stop before the first. */
  outputs: Lump[][];
  faults: PlainError[];
}

export type BlockWork = (block: Block) => BlockResult;

/** Higher levels take twice the time for a few percent. */
const GZIP_LEVEL = 4;

export async function loadJob(job: Job): Promise<BlockWork> {
  return goesFromBytesToBytes(job) ? loadWordsWork(job) : loadRecordWork(job);
}

/** Whether the job is raw text to `words`, which needs no records. */
export function goesFromBytesToBytes({ inputFormats, stages, outputs, writing }: Job): boolean {
  const isTextToWords = inputFormats.every((format) => format === 'text') && outputs.every(({ format }) => format === 'words');
  return isTextToWords && stages.length > 0 && !filtersWords(writing);
}

/** Each lump is a gzip member of its own, so threads compress side by side, and a file can be resumed after any block. */
export function finishedLumps(content: Written[], { isGzip }: JobOutput): Lump[] {
  const lumps = lumpsOf(content);
  return isGzip ? lumps.map((lump) => ('gzipped' in lump ? lump.gzipped : gzipSync(lump, { level: GZIP_LEVEL }))) : lumps;
}

async function loadWordsWork(job: Job): Promise<BlockWork> {
  const wordsOfLines = await loadWordsShortCut(job.models);
  return (block) => {
    const faults: ZhpipeError[] = [];
    const goodLines = (): string[] => withoutFaults(decodeLines(block, block.source.file), job, faults);
    const words = wordsOfLines(isValidUtf8(block) ? block.bytes : goodLines().map((line) => `${line}\n`).join(''));
    return { outputs: job.outputs.map((output) => finishedLumps([[words]], output)), faults: faults.map(toPlain) };
  };
}

async function loadRecordWork(job: Job): Promise<BlockWork> {
  const formats = job.outputs.map(({ format }) => format);
  const writers = await Promise.all(formats.map((format) => loadWriter(format, job.writing)));
  const analyse = await loadStages(job.stages, job.models);
  const prepareConversion = job.stages.length === 0 && (await import('../formats/convert.js')).prepareConversion;
  const neededFormats = job.writing.joinNames ? [...formats, 'tagged' as const] : formats;

  // A record goes to every output or to none.
  const write = (record: TextRecord): Written[] => {
    if (prepareConversion) prepareConversion(record, neededFormats);
    return writers.map((writer) => writer.write(record));
  };
  return (block) => {
    const items = [...parseBlock(block)];
    // If a stage refuses a record, each is tried alone to find which. Stages keep what is done, so no work is repeated.
    const refusal = orFault(() => analyse(withoutFaults(items, job, [])));
    if (refusal instanceof ZhpipeError && refusal.code !== 'BAD_INPUT') throw refusal;
    const finish = (record: TextRecord): Written[] => {
      if (refusal) analyse([record]);
      return write(record);
    };
    const faults: ZhpipeError[] = [];
    const written = withoutFaults(items.map((item) => (item instanceof ZhpipeError ? item : orFault(() => finish(item)))), job, faults);
    const outputs = job.outputs.map((output, index) => finishedLumps(written.map((each) => each[index]), output));
    return { outputs, faults: faults.map(toPlain) };
  };
}

/** Moves the faults to `faults`. Unless they are skipped, nothing after the first is kept. */
function withoutFaults<Item>(items: (Item | ZhpipeError)[], { skipsFaults }: Job, faults: ZhpipeError[]): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    if (item instanceof ZhpipeError) {
      faults.push(item);
      if (!skipsFaults) break;
    } else {
      kept.push(item);
    }
  }
  return kept;
}
