import { Transform, type TransformCallback, type TransformOptions } from 'node:stream';
import type { ShortCut } from './short-cut.js';

export interface StreamOptions {
  /** Destroys the stream when it is aborted. */
  signal?: AbortSignal;
}

/** A Transform that can wait for its reader between outputs, so one large input does not pile up behind it. */
export class PacedTransform extends Transform {
  private onDemand?: () => void;
  private destination?: unknown;

  constructor({ signal }: StreamOptions, modes: TransformOptions) {
    super({ ...modes, signal });
  }

  override _read(size: number): void {
    this.onDemand?.();
    this.onDemand = undefined;
    super._read(size);
  }

  override pipe<Destination extends NodeJS.WritableStream>(destination: Destination, options?: { end?: boolean }): Destination {
    this.destination = destination;
    return super.pipe(destination, options);
  }

  override unpipe(destination?: NodeJS.WritableStream): this {
    this.destination = undefined;
    return super.unpipe(destination);
  }

  /** What this stream would now take in place of records: see short-cut.ts. */
  protected shortCut(): ShortCut | undefined {
    return undefined;
  }

  /** The same of the stream that this one is piped into, if nothing else reads its output. */
  protected shortCutAhead(): ShortCut | undefined {
    return this.destination instanceof PacedTransform && this.listenerCount('data') === 1 ? this.destination.shortCut() : undefined;
  }

  /** Resolves when the reader wants more. */
  protected pushAll(outputs: Iterable<unknown>): Promise<void> {
    let hasRoom = true;
    for (const output of outputs) hasRoom = this.push(output);
    return hasRoom ? Promise.resolve() : new Promise((resolve) => (this.onDemand = resolve));
  }

  protected settle(work: Promise<unknown>, callback: TransformCallback): void {
    work.then(() => callback(), callback);
  }
}
