import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { ZhpipeError } from '../lib/errors.js';
import { createWriter } from '../lib/formats/index.js';
import { bytesOf, type Lump } from '../lib/formats/spool.js';
import type { Checkpoint } from '../lib/io/checkpoint.js';
import { Output } from '../lib/io/output.js';
import type { Piece } from '../lib/io/pieces.js';
import { isClosedPipe } from '../lib/io/system-errors.js';
import { finishedLumps } from '../lib/parallel/job.js';
import type { Plan } from './plan.js';

/** All of a run's outputs, kept in step with its checkpoint. */
export class Destination {
  private readonly outputs: Output[] = [];

  constructor(private readonly plan: Plan, private readonly checkpoint?: Checkpoint) {}

  /** With `sizes`, goes on with the partial files of an earlier run. */
  async open(sizes?: number[]): Promise<void> {
    if (!sizes) this.checkpoint?.remove();
    this.plan.outputPaths.forEach((path, index) => this.outputs.push(Output.open(path, sizes?.[index])));
    if (!sizes) await this.writeEach(this.frame('header'));
  }

  /** `results` has the bytes for each output. */
  async write(piece: Piece, results: Lump[][], skipped: number): Promise<void> {
    await this.writeEach(results);
    this.checkpoint?.advance(piece, this.outputs.map((output) => output.size), skipped);
  }

  async finish(): Promise<void> {
    await this.writeEach(this.frame('footer'));
    for (const [index, output] of this.outputs.entries()) {
      // A file of no bytes is not valid gzip.
      if (output.size === 0 && this.plan.job.outputs[index].isGzip) await output.write(gzipSync(''));
    }
    for (const output of this.outputs) output.finish();
    this.checkpoint?.remove();
  }

  /** After a failure. Returns whether the partial files were kept for `--resume`. */
  abandon(): boolean {
    const isKept = this.checkpoint?.keep() ?? false;
    for (const output of this.outputs) {
      if (isKept) output.close();
      else output.discard();
    }
    return isKept;
  }

  private frame(part: 'header' | 'footer'): Lump[][] {
    return this.plan.job.outputs.map((output) => finishedLumps([createWriter(output.format)[part]], output));
  }

  private async writeEach(results: Lump[][]): Promise<void> {
    try {
      for (const [index, lumps] of results.entries()) for (const lump of lumps) await writeLump(this.outputs[index], lump);
    } catch (error) {
      if (!isClosedPipe(error) || this.outputs.length === 1) throw error;
      throw new ZhpipeError('IO', 'one output was a pipe that closed early, so the others are not complete. Run again without it.');
    }
  }
}

let closedPort: MessagePort | undefined;

async function writeLump(output: Output, lump: Lump): Promise<void> {
  const bytes = bytesOf(lump);
  await output.write(bytes);
  if (bytes === lump) return;
  // Unpacked lumps would pile up until a full collection. A transfer to a closed port frees each at once.
  if (!closedPort) (closedPort = new MessageChannel().port1).close();
  closedPort.postMessage(null, [bytes.buffer as ArrayBuffer]);
}
