import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, rmSync } from 'node:fs';
import { ZhpipeError } from '../errors.js';
import { replaceFile } from '../pack/pack.js';
import { splitBlock, type Block, type Source } from './blocks.js';
import { statsOf } from './input.js';
import { partialPath } from './output.js';
import type { Piece } from './pieces.js';
import { writeError } from './system-errors.js';

const SAVE_EVERY_MS = 250;
const TAIL_BYTES = 4096;

/** How far a run has come. */
export interface Mark {
  /** Whatever decides the output, apart from the input. */
  options: string;
  lines: number;
  /** Faults that stood in for a line or a file. They are among the `skipped`, with those inside blocks. */
  gaps: number;
  skipped: number;
  /** Of the input that is done. */
  digest: string;
  /** Of the partial files. */
  sizes: number[];
  /** A digest of the bytes before those sizes, since another run may have used the same names. */
  tails: string;
}

/** The files that a run keeps beside an output until it is complete. */
export const workFilesOf = (output: string): string[] => [partialPath(output), `${output}.resume`, `${output}.resume.partial`];

/** Follows the input that is done, and notes beside the first output where to go on from. */
export class Checkpoint {
  private readonly path: string;
  private readonly hash = createHash('sha1');
  private readonly mark: Mark;
  private source?: Source;
  private savedAt?: number;

  constructor(
    private readonly outputs: readonly string[],
    options: string,
  ) {
    this.path = `${outputs[0]}.resume`;
    this.mark = { options, lines: 0, gaps: 0, skipped: 0, digest: '', sizes: [], tails: '' };
  }

  /** The mark of an earlier run, if its partial files are still as it left them. Refuses one with other options. */
  earlierMark(): Mark | undefined {
    let mark: Mark;
    try {
      mark = JSON.parse(readFileSync(this.path, 'utf8')) as Mark;
    } catch {
      return undefined;
    }
    if (mark?.options !== this.mark.options) {
      const remedy = 'Give the same ones, or leave out --resume to start again.';
      throw new ZhpipeError(
        'BAD_OPTION',
        `cannot resume: the options, pack or dictionaries have changed since the interrupted run. ${remedy}`,
      );
    }
    return this.outputs.every((path) => statsOf(partialPath(path), 1)) && this.tailsAt(mark.sizes) === mark.tails
      ? mark
      : undefined;
  }

  /** Reads `pieces` up to an earlier mark, and returns what is left of the last one. Refuses input that has changed. */
  async passOver(pieces: AsyncIterator<Piece>, earlier: Mark, onPassed: (piece: Piece) => void): Promise<Piece | undefined> {
    let rest: Piece | undefined;
    while (this.mark.lines < earlier.lines || this.mark.gaps < earlier.gaps) {
      const next = await pieces.next();
      if (next.done) break;
      let piece = next.value;
      const { content } = piece;
      if (!(content instanceof ZhpipeError) && this.mark.lines + content.lineCount > earlier.lines) {
        const [before, after] = splitBlock(content, content.firstLine + earlier.lines - this.mark.lines);
        [piece, rest] = [
          { ...piece, content: before },
          { ...piece, content: after },
        ];
      }
      this.note(piece.content, piece.source);
      onPassed(piece);
      if (rest) break;
    }
    if (this.hash.copy().digest('hex') !== earlier.digest) {
      const remedy = 'Put it back as it was, or leave out --resume to start again.';
      throw new ZhpipeError('BAD_INPUT', `cannot resume: the input that the interrupted run had read has changed. ${remedy}`);
    }
    Object.assign(this.mark, earlier);
    this.savedAt = performance.now();
    return rest;
  }

  /** Notes a piece whose results are all in the partial files, which now have these sizes. */
  advance({ content, source }: Piece, sizes: number[], skipped: number): void {
    this.note(content, source);
    Object.assign(this.mark, { sizes, skipped });
    if (this.savedAt === undefined || performance.now() - this.savedAt >= SAVE_EVERY_MS) this.save();
  }

  /** After a failure, saves what it can. Returns whether there is anything to go on from. */
  keep(): boolean {
    try {
      this.save();
    } catch {
      // The disk may be full, and an older mark serves as well.
      rmSync(`${this.path}.partial`, { force: true });
    }
    return this.savedAt !== undefined;
  }

  remove(): void {
    for (const path of [this.path, `${this.path}.partial`]) if (statsOf(path, 1)) rmSync(path);
  }

  private save(): void {
    if (this.mark.lines + this.mark.gaps === 0) return;
    try {
      const mark: Mark = { ...this.mark, digest: this.hash.copy().digest('hex'), tails: this.tailsAt(this.mark.sizes) };
      replaceFile(this.path, JSON.stringify(mark));
    } catch (cause) {
      throw writeError(cause, this.outputs[0]);
    }
    this.savedAt = performance.now();
  }

  private tailsAt(sizes: number[]): string {
    const hash = createHash('sha1');
    this.outputs.forEach((path, index) => {
      const tail = Buffer.alloc(Math.min(sizes[index], TAIL_BYTES));
      const descriptor = openSync(partialPath(path), 'r');
      hash.update(tail.subarray(0, readSync(descriptor, tail, 0, tail.length, sizes[index] - tail.length)));
      closeSync(descriptor);
    });
    return hash.digest('hex');
  }

  /** The digest does not depend on where blocks end, so a pipe can be resumed too. */
  private note(content: Block | ZhpipeError, source: Source): void {
    if (!(content instanceof ZhpipeError) && content.lineCount === 0) return;
    if (source !== this.source) this.hash.update(JSON.stringify((this.source = source)));
    if (content instanceof ZhpipeError) {
      this.hash.update(content.message);
      this.mark.gaps++;
    } else {
      this.hash.update(content.bytes);
      this.mark.lines += content.lineCount;
    }
  }
}
