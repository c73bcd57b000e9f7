// The file that each of piscina's threads loads. An exported function is a task.
import { workerData } from 'node:worker_threads';
import { ZhpipeError } from '../errors.js';
import type { Block } from '../io/blocks.js';
import type { Sentence, TextRecord } from '../record.js';
import type { WordsOfLines } from '../segment/words-bytes.js';
import type { ModelOptions, Stage, StageName } from '../stage.js';
import { loadJob, type BlockResult, type BlockWork, type Job } from './job.js';
import { loadStages, loadWordsShortCut } from './loaded-stages.js';
import { toPlain, type PlainError } from './plain-error.js';

export interface WorkerTasks {
  /** A task of `null` only loads the models. */
  runBlock: { setup: Job; task: Block | null; result: BlockResult | null };
  /** Records get their sentences. Lines of UTF-8 get the `words` format. */
  annotate: { setup: { stages: StageName[]; models: ModelOptions }; task: TextRecord[] | Uint8Array; result: (Sentence[] | undefined)[] | Uint8Array };
}

export type Reply<Result> = { result: Result } | { fault: PlainError };

let blockWork: Promise<BlockWork> | undefined;
let stage: Promise<Stage> | undefined;
let wordsOfLines: Promise<WordsOfLines> | undefined;

export function runBlock(block: Block | null): Promise<Reply<BlockResult | null>> {
  return reply(async () => {
    const work = await (blockWork ??= loadJob(workerData as Job));
    // A Buffer arrives as a bare Uint8Array, whose searches are far slower.
    return block && work({ ...block, bytes: Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length) });
  });
}

export function annotate(task: WorkerTasks['annotate']['task']): Promise<Reply<WorkerTasks['annotate']['result']>> {
  return reply(async () => {
    const { stages, models } = workerData as WorkerTasks['annotate']['setup'];
    if (!Array.isArray(task)) return (await (wordsOfLines ??= loadWordsShortCut(models)))(task);
    (await (stage ??= loadStages(stages, models)))(task);
    return task.map((record) => record.sentences);
  });
}

async function reply<Result>(work: () => Promise<Result>): Promise<Reply<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof ZhpipeError) return { fault: toPlain(error) };
    throw error;
  }
}
