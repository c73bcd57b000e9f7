import { readSync } from 'node:fs';
import { seededRandom, shuffle } from '../random.js';
import type { TrainingSettings } from './options.js';

/** What every thread needs to join a training run. The numbers in `at` are addresses in `memory`. */
export interface TrainingPlan {
  kernel: WebAssembly.Module;
  memory: WebAssembly.Memory;
  at: Record<'nextJob' | 'inputs' | 'outputs' | 'types' | 'aliases' | 'threads', number>;
  settings: TrainingSettings;
  wordCount: number;
  rowBytes: number;
  /** Of each thread's own region: its job's words, then the kernel's scratch space. */
  threadBytes: number;
  spool: { descriptor: number; length: number };
}

interface Kernel {
  setUp(...addressesAndSizes: number[]): void;
  train(tokens: number, count: number, skipGram: boolean, firstRate: number, lastRate: number, seed: number): void;
}

/** A job is this many numbers of the spool. */
export const JOB_LENGTH = 2 ** 14;
// gensim starts at 0.025, but each of its threads lowers the rate by its own progress alone. This gives its mean rate on two.
const FIRST_RATE = 0.028;
const LAST_RATE = 0.0001;

export const jobsPerEpoch = (spoolLength: number): number => Math.ceil(spoolLength / JOB_LENGTH);

/** Takes jobs until none is left. After each, yields the part of the whole run that is done. */
export function* runJobs(plan: TrainingPlan, thread: number): Generator<number> {
  const { memory, at, settings, spool } = plan;
  const kernel = new WebAssembly.Instance(plan.kernel, { env: { memory } }).exports as unknown as Kernel;
  const tokens = new Uint8Array(memory.buffer, at.threads + thread * plan.threadBytes, 4 * JOB_LENGTH);
  const scratch = tokens.byteOffset + tokens.length;
  kernel.setUp(at.inputs, at.outputs, at.types, at.aliases, scratch, plan.wordCount, plan.rowBytes, settings.window, settings.negative);

  const nextJob = new Int32Array(memory.buffer, at.nextJob, 1);
  // Out of order, or the vectors would lean towards the last files. Every thread works out the same order.
  const order = shuffle([...Array(jobsPerEpoch(spool.length)).keys()], seededRandom(settings.seed));
  const jobCount = order.length * settings.epochs;
  const rateAt = (done: number): number => FIRST_RATE + (LAST_RATE - FIRST_RATE) * done;
  for (let job; (job = Atomics.add(nextJob, 0, 1)) < jobCount;) {
    const count = readSync(spool.descriptor, tokens, 0, tokens.length, order[job % order.length] * tokens.length) / 4;
    const [before, after] = [job / jobCount, (job + 1) / jobCount];
    const seed = Math.imul(settings.seed, 0x9e3779b1) + job;
    kernel.train(tokens.byteOffset, count, settings.arch === 'skipgram', rateAt(before), rateAt(after), seed);
    yield after;
  }
}
