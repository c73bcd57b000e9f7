import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { ZhpipeError } from '../errors.js';
import { packagePath } from '../package-files.js';
import { fromPlain } from './plain-error.js';
import type { Reply, WorkerTasks } from './worker.js';

/** Tasks that a worker holds at once, so that it never waits for a busy main thread. */
export const TASKS_PER_WORKER = 3;

export function workerCount(requested?: number | string): number {
  const count = Number(requested ?? availableParallelism());
  if (Number.isInteger(count) && count >= 1) return count;
  throw new ZhpipeError('BAD_OPTION', `the number of workers must be a whole number, 1 or more, and not "${requested}".`);
}

/** Worker threads that run one of the tasks in worker.ts. Idle ones do not keep the process alive. */
export class Pool<Name extends keyof WorkerTasks> {
  private crash?: Error;

  private constructor(private readonly piscina: Piscina) {
    piscina.on('error', (error: Error) => (this.crash ??= error));
  }

  static async start<Name extends keyof WorkerTasks>(
    name: Name,
    setup: WorkerTasks[Name]['setup'],
    threads: number,
  ): Promise<Pool<Name>> {
    const { Piscina } = await import('piscina');
    return new Pool(
      new Piscina({
        filename: packagePath('dist', 'lib', 'parallel', 'worker.js'),
        name,
        workerData: setup,
        minThreads: threads,
        maxThreads: threads,
        // Callers bound the tasks in flight, and each goes at once to the worker that holds fewest.
        concurrentTasksPerWorker: 64,
        atomics: 'disabled',
        recordTiming: false,
        // Half of the default holds a block's garbage.
        resourceLimits: { maxYoungGenerationSizeMb: 24 },
        // A worker that inherits --input-type, from a script on the command line, refuses to load a file.
        execArgv: process.execArgv.some((flag) => flag.startsWith('--input-type')) ? [] : undefined,
      }),
    );
  }

  async run(task: WorkerTasks[Name]['task']): Promise<WorkerTasks[Name]['result']> {
    let reply: Reply<WorkerTasks[Name]['result']>;
    try {
      if (this.crash) throw this.crash;
      reply = await this.piscina.run(task);
    } catch (cause) {
      const remedy = 'Run again, with fewer workers if memory is short.';
      throw new ZhpipeError('IO', `a worker thread died (${(cause as Error).message}). ${remedy}`, { cause });
    }
    if ('fault' in reply) throw fromPlain(reply.fault);
    return reply.result;
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
