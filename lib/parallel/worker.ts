// The file that each of piscina's threads loads. An exported function is a task.
import { workerData } from 'node:worker_threads';
import { ZhpipeError } from '../errors.js';
import { isLongBlock, type Block } from '../io/blocks.js';
import type { Sentence, TextRecord } from '../record.js';
import type { ModelOptions, Stage, StageName } from '../stage.js';
import { loadJob, type BlockResult, type BlockWork, type Job } from './job.js';
import { loadStages } from './loaded-stages.js';
import { toPlain, type PlainError } from './plain-error.js';

export interface WorkerTasks {
  /** A task of `null` only loads the models. */
  runBlock: { setup: Job; task: Block | null; result: BlockResult | null };
  annotateRecords: { setup: { stages: StageName[]; models: ModelOptions }; task: TextRecord[]; result: (Sentence[] | undefined)[] };
}

export type Reply<Result> = { result: Result } | { fault: PlainError };

let blockWork: Promise<BlockWork> | undefined;
let stage: Promise<Stage> | undefined;

export async function runBlock(block: Block | null): Promise<unknown> {
  const answer = await replyTo(block);
  if (!block || !isLongBlock(block) || !('result' in answer)) return answer;
  // A large result is handed over, not copied: all but the small lumps, which share a buffer with others.
  const buffers = answer.result!.outputs.flat().filter(({ length, buffer }) => length === buffer.byteLength).map(({ buffer }) => buffer);
  const { move, transferableSymbol, valueSymbol } = await import('piscina');
  return move({ [transferableSymbol]: [...new Set(buffers)], [valueSymbol]: answer } as never);
}

function replyTo(block: Block | null): Promise<Reply<BlockResult | null>> {
  return reply(async () => {
    const work = await (blockWork ??= loadJob(workerData as Job));
    // A Buffer arrives as a bare Uint8Array, whose searches are far slower.
    return block && work({ ...block, bytes: Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length) });
  });
}

export function annotateRecords(records: TextRecord[]): Promise<Reply<(Sentence[] | undefined)[]>> {
  return reply(async () => {
    const { stages, models } = workerData as WorkerTasks['annotateRecords']['setup'];
    (await (stage ??= loadStages(stages, models)))(records);
    return records.map((record) => record.sentences);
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
