import { endsAtBlankLine, type InputFormat } from '../formats/index.js';
import { isLongBlock, type Block } from '../io/blocks.js';
import { decodeLines } from '../io/lines.js';
import { goesFromBytesToBytes, loadJob, type BlockResult, type BlockWork, type Job } from './job.js';
import { Pool, TASKS_PER_WORKER } from './pool.js';

const KIB = 2 ** 10;

interface Pace {
  blockBytes: number;
  /** Short blocks need a longer queue to bridge the same pause of the main thread. */
  blocksPerWorker: number;
  /** A worker pays for its start only on this much input. */
  workersFromBytes: number;
}

const FAST_WORDS: Pace = { blockBytes: 128 * KIB, blocksPerWorker: 8, workersFromBytes: 4096 * KIB };
const NO_NETWORK: Pace = { blockBytes: 32 * KIB, blocksPerWorker: TASKS_PER_WORKER, workersFromBytes: 1024 * KIB };
const NETWORKS: Pace = { blockBytes: 24 * KIB, blocksPerWorker: TASKS_PER_WORKER, workersFromBytes: 64 * KIB };

function paceOf(job: Job): Pace {
  if (job.models.fast && goesFromBytesToBytes(job)) return FAST_WORDS;
  return job.stages.length > (job.models.fast ? 1 : 0) ? NETWORKS : NO_NETWORK;
}

const CROWDED_SENTENCES = 60_000;

/** The analyses of so many sentences take 40 MB or more. Such blocks stay on the calling thread, so that only one heap grows for them. */
function isCrowded(block: Block): boolean {
  return isLongBlock(block) && (decodeLines(block).join('').match(/[。！？.!?]+/g)?.length ?? 0) > CROWDED_SENTENCES;
}

export function blockBytesFor(job: Job, format: InputFormat): number {
  // CoNLL takes about ten times the bytes for a word.
  return paceOf(job).blockBytes * (endsAtBlankLine(format) && job.stages.length > 0 ? 4 : 1);
}

/**
 * Runs a job's blocks on a number of threads. The calling thread is one of them: it takes a block whenever the workers
 * have their hands full or are not ready. So a small input needs no worker, and no idle thread costs memory.
 */
export class Runner {
  private readonly pace: Pace;
  private work!: BlockWork;
  private starting?: Promise<Pool<'runBlock'>>;
  private pool?: Pool<'runBlock'>;
  private blocksInPool = 0;
  private bytesSeen = 0;

  private constructor(private readonly job: Job, private readonly threads: number, private onFailure: (error: Error) => void) {
    this.pace = paceOf(job);
  }

  /** `onFailure` hears of a worker that fails to start. */
  static async start(job: Job, threads: number, expectedBytes: number, onFailure: (error: Error) => void): Promise<Runner> {
    const runner = new Runner(job, threads, onFailure);
    await runner.startWorkersFor(expectedBytes);
    runner.work = await loadJob(job);
    return runner;
  }

  /** Enough for the workers' queues, and for the results that wait behind them. */
  get maxInFlight(): number {
    return 2 * this.pace.blocksPerWorker * this.threads;
  }

  async run(block: Block): Promise<BlockResult> {
    void this.startWorkersFor((this.bytesSeen += block.bytes.length));
    if (!this.pool || this.blocksInPool >= (this.threads - 1) * this.pace.blocksPerWorker) return this.work(block);
    if (!goesFromBytesToBytes(this.job) && isCrowded(block)) return this.work(block);
    // A long line's result is large, so a worker holds one such block at a time.
    const places = isLongBlock(block) ? this.pace.blocksPerWorker : 1;
    this.blocksInPool += places;
    const result = await this.pool.run(block);
    this.blocksInPool -= places;
    return result!;
  }

  async close(): Promise<void> {
    // This fails the start of a worker that was not needed after all.
    this.onFailure = () => {};
    await (await this.starting)?.close();
  }

  private startWorkersFor(bytes: number): Promise<unknown> | undefined {
    if (this.starting || this.threads === 1 || bytes < this.pace.workersFromBytes) return undefined;
    const workers = this.threads - 1;
    this.starting = Pool.start('runBlock', this.job, workers);
    this.starting.then(async (pool) => {
      await Promise.all(Array.from({ length: workers }, () => pool.run(null)));
      this.pool = pool;
    }).catch((error: Error) => this.onFailure(error));
    return this.starting;
  }
}
