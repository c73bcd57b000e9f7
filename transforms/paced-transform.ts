import { Transform, type TransformCallback, type TransformOptions } from 'node:stream';

export interface StreamOptions {
  /** Destroys the stream when it is aborted. */
  signal?: AbortSignal;
}

/** A Transform that can wait for its reader between outputs, so one large input does not pile up behind it. */
export class PacedTransform extends Transform {
  private onDemand?: () => void;

  constructor({ signal }: StreamOptions, modes: TransformOptions) {
    super({ ...modes, signal });
  }

  override _read(size: number): void {
    this.onDemand?.();
    this.onDemand = undefined;
    super._read(size);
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
