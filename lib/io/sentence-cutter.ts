import { ZhpipeError } from '../errors.js';
import {
  countLines,
  LF,
  LineCutter,
  lineTooLong,
  MAX_LINE_BYTES,
  type Cutter,
  type LineBlock,
  type LineOptions,
} from './line-cutter.js';

const SPACE = 0x20;

/** Cuts only after blank lines, for the formats whose sentences span lines. */
export class SentenceCutter implements Cutter {
  private readonly lines: LineCutter;
  private readonly maxBytes: number;
  /** The lines since the last blank one. */
  private held: LineBlock[] = [];
  private heldBytes = 0;
  /** After a fault, the rest of that sentence is passed over. */
  private dropping = false;

  constructor(
    options: LineOptions,
    private readonly file?: string,
  ) {
    this.lines = new LineCutter(options, file);
    this.maxBytes = options.maxLineBytes ?? MAX_LINE_BYTES;
  }

  get line(): number {
    return this.lines.line;
  }

  push(chunk: Buffer, blockBytes?: number): Iterable<LineBlock | ZhpipeError> {
    return this.regroup(this.lines.push(chunk, blockBytes));
  }

  *end(): Generator<LineBlock | ZhpipeError> {
    yield* this.regroup(this.lines.end());
    if (this.held.length > 0) yield this.takeHeld();
  }

  private *regroup(pieces: Iterable<LineBlock | ZhpipeError>): Generator<LineBlock | ZhpipeError> {
    for (const piece of pieces) {
      if (piece instanceof ZhpipeError) {
        if (!this.dropping) yield this.drop(piece);
        continue;
      }
      const from = this.dropping ? pastFirstBlankLine(piece.bytes) : 0;
      if (this.dropping && from === 0) continue;
      this.dropping = false;
      const to = pastLastBlankLine(piece.bytes);
      if (to > from) {
        this.hold(piece, from, to);
        yield this.takeHeld();
      }
      this.hold(piece, to, piece.bytes.length);
      if (this.heldBytes > this.maxBytes) {
        yield this.drop(lineTooLong('sentence, up to the next blank line,', this.maxBytes, this.file, this.held[0].firstLine));
      }
    }
  }

  private hold(block: LineBlock, from: number, to: number): void {
    if (from === to) return;
    const bytes = block.bytes.subarray(from, to);
    const lineCount = countLines(bytes);
    const linesBefore = to === block.bytes.length ? block.lineCount - lineCount : countLines(block.bytes.subarray(0, from));
    this.held.push({ ...block, bytes, lineCount, firstLine: block.firstLine + linesBefore });
    this.heldBytes += bytes.length;
  }

  private takeHeld(): LineBlock {
    const { held } = this;
    this.held = [];
    this.heldBytes = 0;
    const lineCount = held.reduce((sum, block) => sum + block.lineCount, 0);
    return { ...held[0], bytes: Buffer.concat(held.map((block) => block.bytes)), lineCount };
  }

  private drop(fault: ZhpipeError): ZhpipeError {
    this.takeHeld();
    this.dropping = true;
    return fault;
  }
}

/** The offset after the last blank one of these whole lines, or 0. */
export function pastLastBlankLine(bytes: Uint8Array): number {
  let end = bytes.length;
  while (end > 0 && !endsBlankLine(bytes, end)) end = bytes.lastIndexOf(LF, end - 2) + 1;
  return end;
}

function pastFirstBlankLine(bytes: Uint8Array): number {
  let end = bytes.indexOf(LF) + 1;
  while (end > 0 && !endsBlankLine(bytes, end)) end = bytes.indexOf(LF, end) + 1;
  return end;
}

function endsBlankLine(bytes: Uint8Array, end: number): boolean {
  let at = end - 2;
  while (bytes[at] === SPACE || bytes[at] === 0x09) at--;
  return at < 0 || bytes[at] === LF;
}
