import type { Transform } from 'node:stream';
import { InOrder } from '../lib/parallel/in-order.js';
import { modelOptionsOf } from '../lib/parallel/loaded-stages.js';
import { Pool, TASKS_PER_WORKER, workerCount } from '../lib/parallel/pool.js';
import type { WorkerTasks } from '../lib/parallel/worker.js';
import type { TextRecord } from '../lib/record.js';
import type { ModelOptions } from '../lib/stage.js';
import { ModelTransform } from './model-transform.js';
import type { StreamOptions } from './paced-transform.js';
import { FinishedWords } from './short-cut.js';
import { chosenStages, type StageChoices } from './stage-names.js';

export interface AnnotateOptions extends StreamOptions, ModelOptions, StageChoices {
  /** The number of worker threads. The default is one for each core. */
  workers?: number;
}

/** Runs the stages on worker threads, so the event loop stays free. Records come out in order. */
export const annotate = (options: AnnotateOptions = {}): Transform => new Annotate(options);

type Tasks = WorkerTasks['annotate'];

class Annotate extends ModelTransform {
  private readonly setup: Tasks['setup'];
  private readonly workers: number;
  private readonly results: InOrder<unknown[]>;
  private pool?: Promise<Pool<'annotate'>>;

  constructor(options: AnnotateOptions) {
    super('annotate', chosenStages(options), options);
    this.setup = { stages: this.stages, models: modelOptionsOf(options) };
    this.workers = workerCount(options.workers);
    this.results = new InOrder(TASKS_PER_WORKER * this.workers, (outputs) => this.pushAll(outputs), (error) => this.destroy(error));
  }

  override _destroy(error: Error | null, callback: (error: Error | null) => void): void {
    Promise.resolve(this.pool).then((pool) => pool?.close()).then(() => callback(error), () => callback(error));
  }

  protected handle(batch: TextRecord[]): Promise<void> {
    // A record's other fields stay here: they may be large, or of classes that cannot be copied.
    return this.send(batch.map(({ text, place, sentences }) => ({ text, place, sentences })), (analyses) => {
      batch.forEach((record, index) => (record.sentences = analyses[index] as TextRecord['sentences']));
      return batch;
    });
  }

  protected handleLines(bytes: Uint8Array): Promise<void> {
    // A view would take the whole of its buffer along.
    return this.send(new Uint8Array(bytes), (words) => [new FinishedWords(words as Uint8Array)]);
  }

  protected override finish(): Promise<void> {
    return this.results.drained();
  }

  private send(task: Tasks['task'], outputsOf: (result: Tasks['result']) => unknown[]): Promise<void> {
    return this.results.add(async () => {
      if (this.destroyed) return [];
      const pool = await (this.pool ??= Pool.start('annotate', this.setup, this.workers));
      return outputsOf(await pool.run(task));
    });
  }
}
