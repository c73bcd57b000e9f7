import type { TransformCallback } from 'node:stream';
import { ZhpipeError } from '../lib/errors.js';
import type { TextRecord } from '../lib/record.js';
import { PacedTransform, type StreamOptions } from './paced-transform.js';

/** Some thousands of words, which is what the models like. */
const BATCH_CHARACTERS = 8192;
/** What a record counts for beside its text, so that empty ones fill a batch too. */
const RECORD_CHARACTERS = 8;

/** Takes records in batches. A batch is handled when it is full or when input pauses, so a live stream gets its answers at once. */
export abstract class BatchTransform extends PacedTransform {
  private batch: TextRecord[] = [];
  private characters = 0;
  private pauseCheck?: NodeJS.Immediate;
  private handled: Promise<void> = Promise.resolve();
  private batchesInHand = 0;

  constructor(private readonly factoryName: string, options: StreamOptions, readableObjectMode = true) {
    super(options, { writableObjectMode: true, readableObjectMode });
  }

  /** Never called again before its promise is settled. */
  protected abstract handle(batch: TextRecord[]): Promise<void>;

  /** Called after the last batch. */
  protected async finish(): Promise<void> {}

  override _transform(record: TextRecord, _encoding: BufferEncoding, callback: TransformCallback): void {
    if (typeof record?.text !== 'string' || record.place?.fileNumber === undefined) {
      const remedy = 'Add a reader before it, such as readText() for bytes or readObjects() for objects.';
      return callback(new ZhpipeError('MISSING_STAGE', `${this.factoryName}() takes records. ${remedy}`));
    }
    this.batch.push(record);
    this.characters += record.text.length + RECORD_CHARACTERS;
    if (this.characters >= BATCH_CHARACTERS) return this.settle(this.handleBatch(), callback);
    this.awaitPause();
    callback();
  }

  override _flush(callback: TransformCallback): void {
    this.afterBatch(() => this.finish(), callback);
  }

  /** Does `work` once every record so far is handled, and takes no more input meanwhile. */
  protected afterBatch(work: () => Promise<void>, callback: TransformCallback): void {
    this.settle(this.handleBatch().then(work), callback);
  }

  private awaitPause(): void {
    this.pauseCheck ??= setImmediate(() => {
      this.pauseCheck = undefined;
      // While a batch waits for the reader, the next one grows instead of queueing behind it in crumbs.
      if (this.batchesInHand === 0) this.handleBatch().catch((error: Error) => this.destroy(error));
    });
  }

  private handleBatch(): Promise<void> {
    const { batch } = this;
    this.batch = [];
    this.characters = 0;
    this.batchesInHand++;
    return (this.handled = this.handled.then(async () => {
      if (batch.length > 0 && !this.destroyed) await this.handle(batch);
      if (--this.batchesInHand === 0 && this.batch.length > 0) this.awaitPause();
    }));
  }
}
