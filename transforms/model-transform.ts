import type { TransformCallback } from 'node:stream';
import { parseBlock } from '../lib/io/blocks.js';
import type { TextRecord } from '../lib/record.js';
import type { ModelOptions, StageName } from '../lib/stage.js';
import { checkModelOptions } from '../lib/stages.js';
import { BatchTransform } from './batch-transform.js';
import type { StreamOptions } from './paced-transform.js';
import { FinishedWords, RawLines, type ShortCut } from './short-cut.js';

/** A Transform that runs stages. If it finds words, it is the middle of the short cut. */
export abstract class ModelTransform extends BatchTransform {
  constructor(factoryName: string, protected readonly stages: StageName[], options: StreamOptions & ModelOptions) {
    super(factoryName, options);
    checkModelOptions(options);
  }

  /** Pushes the `FinishedWords` of some lines. */
  protected abstract handleLines(bytes: Uint8Array): Promise<void>;

  override _transform(input: TextRecord | RawLines, encoding: BufferEncoding, callback: TransformCallback): void {
    if (!(input instanceof RawLines)) return super._transform(input, encoding, callback);
    // Another reader may have joined since the block was sent.
    this.afterBatch(() => (this.shortCut() ? this.handleLines(input.block.bytes) : this.handle([...parseBlock(input.block)] as TextRecord[])), callback);
  }

  protected override shortCut(): ShortCut | undefined {
    return this.stages.includes('segment') && this.shortCutAhead() === FinishedWords ? RawLines : undefined;
  }
}
