import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { kernelModule, packagePath } from '../package-files.js';
import { seededRandom } from '../random.js';
import { layOut, roundedUp } from './memory.js';
import type { TrainingSettings } from './options.js';
import type { Spool } from './spool.js';
import { JOB_LENGTH, jobsPerEpoch, runJobs, type TrainingPlan } from './training-thread.js';
import { fillAliasTable, fillTypeTable, type Vocabulary } from './vocabulary.js';

// A worker takes about as long to start as this many jobs take to run.
const JOBS_WORTH_A_THREAD = 8;

/** Returns the vectors, [word][dimension]. This thread is one of the workers, and lets the event loop run between jobs. */
export async function trainVectors(
  spool: Spool, vocabulary: Vocabulary, settings: TrainingSettings, afterJob: (done: number) => void,
): Promise<Float32Array> {
  const threads = Math.min(settings.workers, Math.ceil((jobsPerEpoch(spool.length) * settings.epochs) / JOBS_WORTH_A_THREAD));
  const plan = prepare(spool, vocabulary, settings, threads);
  const script = packagePath('dist', 'lib', 'vectors', 'training-worker.js');
  // The parent's flags, such as --input-type, may not suit a worker.
  const workers = Array.from({ length: threads - 1 }, (_, index) =>
    new Worker(script, { workerData: { plan, thread: index + 1 }, execArgv: [] }));
  const finished = Promise.all(workers.map((worker) => once(worker, 'exit')));
  finished.catch(() => {}); // awaited below
  try {
    for (const done of runJobs(plan, 0)) {
      afterJob(done);
      await setImmediate();
    }
    await finished;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }

  const { dim } = settings;
  const values = new Float32Array(plan.wordCount * dim);
  for (let word = 0; word < plan.wordCount; word++) values.set(inputRow(plan, word), word * dim);
  return values;
}

function prepare(spool: Spool, vocabulary: Vocabulary, settings: TrainingSettings, threads: number): TrainingPlan {
  const wordCount = vocabulary.words.length;
  const rowBytes = roundedUp(4 * settings.dim, 16);
  const threadBytes = roundedUp(4 * JOB_LENGTH + scratchBytes(rowBytes, settings.negative), 4096);
  const { memory, at } = layOut({
    nextJob: 4, inputs: wordCount * rowBytes, outputs: wordCount * rowBytes,
    types: 8 * spool.types.size, aliases: 8 * wordCount, threads: threads * threadBytes,
  }, true);
  fillTypeTable(new Uint32Array(memory.buffer, at.types, 2 * spool.types.size), vocabulary, settings.sample);
  fillAliasTable(new Uint32Array(memory.buffer, at.aliases, 2 * wordCount), vocabulary.counts);

  const plan = {
    kernel: kernelModule('vectors-train'), memory, at, settings, wordCount, rowBytes, threadBytes,
    spool: { descriptor: spool.descriptor, length: spool.length },
  };
  const random = seededRandom(settings.seed);
  for (let word = 0; word < wordCount; word++) {
    const row = inputRow(plan, word);
    for (let cell = 0; cell < settings.dim; cell++) row[cell] = (2 * random() - 1) / settings.dim;
  }
  return plan;
}

/** As `setUp` in kernels/vectors-train.ts divides it: ten rows, three lists of four lanes, and the negatives. */
const scratchBytes = (rowBytes: number, negatives: number): number => 10 * rowBytes + 48 + 80 * negatives;

function inputRow({ memory, at, rowBytes, settings }: TrainingPlan, word: number): Float32Array {
  return new Float32Array(memory.buffer, at.inputs + word * rowBytes, settings.dim);
}
