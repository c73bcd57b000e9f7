import type { Transform } from 'node:stream';
import { InOrder } from '../lib/parallel/in-order.js';
import { modelOptionsOf } from '../lib/parallel/loaded-stages.js';
import { Pool, TASKS_PER_WORKER, workerCount } from '../lib/parallel/pool.js';
import type { WorkerTasks } from '../lib/parallel/worker.js';
import type { TextRecord } from '../lib/record.js';
import type { ModelOptions } from '../lib/stage.js';
import { checkModelOptions } from '../lib/stages.js';
import { BatchTransform } from './batch-transform.js';
import type { StreamOptions } from './paced-transform.js';
import { chosenStages, type StageChoices } from './stage-names.js';

export interface AnnotateOptions extends StreamOptions, ModelOptions, StageChoices {
  /** The number of worker threads. The default is one for each core. */
  workers?: number;
}

/** Runs the stages on worker threads, so the event loop stays free. Records come out in order. */
export const annotate = (options: AnnotateOptions = {}): Transform => new Annotate(options);

class Annotate extends BatchTransform {
  private readonly setup: WorkerTasks['annotateRecords']['setup'];
  private readonly workers: number;
  private readonly results: InOrder<TextRecord[]>;
  private pool?: Promise<Pool<'annotateRecords'>>;

  constructor(options: AnnotateOptions) {
    super('annotate', options);
    checkModelOptions(options);
    this.setup = { stages: chosenStages(options), models: modelOptionsOf(options) };
    this.workers = workerCount(options.workers);
    this.results = new InOrder(TASKS_PER_WORKER * this.workers, (batch) => this.pushAll(batch), (error) => this.destroy(error));
  }

  override _destroy(error: Error | null, callback: (error: Error | null) => void): void {
    Promise.resolve(this.pool).then((pool) => pool?.close()).then(() => callback(error), () => callback(error));
  }

  protected handle(batch: TextRecord[]): Promise<void> {
    return this.results.add(async () => {
      if (this.destroyed) return [];
      const pool = await (this.pool ??= Pool.start('annotateRecords', this.setup, this.workers));
      // A record's other fields stay here: they may be large, or of classes that cannot be copied.
      const analyses = await pool.run(batch.map(({ text, place, sentences }) => ({ text, place, sentences })));
      batch.forEach((record, index) => (record.sentences = analyses[index]));
      return batch;
    });
  }

  protected override finish(): Promise<void> {
    return this.results.drained();
  }
}
