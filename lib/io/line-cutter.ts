import { ZhpipeError } from '../errors.js';
import { encodingName, undecodable } from './encoding.js';

export const MAX_LINE_BYTES = 8 * 2 ** 20;
export const LF = 0x0a;
const CR = 0x0d;
const UTF8_BOM = Buffer.from('\ufeff');

export interface LineOptions {
  /** Any WHATWG label. The default is utf-8. */
  encoding?: string;
  /** The default is 8 MiB. */
  maxLineBytes?: number;
}

/** Whole lines, not yet decoded. Each ends with LF, whatever ended it in the input. */
export interface LineBlock {
  bytes: Uint8Array;
  encoding: string;
  firstLine: number;
  lineCount: number;
}

/** Turns the chunks of one file into blocks. An error that it yields stands in for one line; one that it throws ends the file. */
export interface Cutter {
  /** The number of the line being read. */
  readonly line: number;
  /** The lines that `chunk` completes, in blocks of about `blockBytes`. */
  push(chunk: Buffer, blockBytes?: number): Iterable<LineBlock | ZhpipeError>;
  /** What is left at the end of the file. */
  end(): Iterable<LineBlock | ZhpipeError>;
}

/** Cuts a file's bytes at line ends (LF, CRLF or CR) without decoding them, which is left to whichever thread gets the block. */
export class LineCutter implements Cutter {
  line = 1;
  private readonly encoding: string;
  private readonly maxLineBytes: number;
  /** Only in UTF-16 can the byte of LF be part of another character, so it is turned into UTF-8 first. */
  private readonly utf16?: TextDecoder;
  private unfinished: Buffer[] = [];
  private unfinishedBytes = 0;
  /** The CRs that ended the last chunk. The first has ended its line; the others wait to see whether LF follows. */
  private trailingCrs = '';

  constructor(
    options: LineOptions = {},
    private readonly file?: string,
  ) {
    this.encoding = encodingName(options.encoding);
    this.maxLineBytes = options.maxLineBytes ?? MAX_LINE_BYTES;
    if (this.encoding.startsWith('utf-16')) {
      this.utf16 = new TextDecoder(this.encoding, { fatal: true });
      this.encoding = 'utf-8';
    }
  }

  *push(chunk: Buffer, blockBytes = 2 ** 16): Generator<LineBlock | ZhpipeError> {
    const bytes = this.withLineFeeds(this.utf16 ? this.fromUtf16(chunk) : chunk);
    // No line that lies inside one step can be too long.
    const step = Math.min(blockBytes, this.maxLineBytes);
    for (let at = 0; at < bytes.length; at += step) yield* this.cut(bytes.subarray(at, at + step));
  }

  *end(): Generator<LineBlock | ZhpipeError> {
    if (this.utf16) this.fromUtf16();
    if (this.trailingCrs) yield* this.cut(Buffer.alloc(this.trailingCrs.length - 1, LF));
    const isOnlyBom =
      this.line === 1 && this.unfinishedBytes === UTF8_BOM.length && UTF8_BOM.equals(Buffer.concat(this.unfinished));
    if (this.unfinishedBytes > 0 && !isOnlyBom) yield* this.cut(Buffer.of(LF));
  }

  private *cut(piece: Buffer): Generator<LineBlock | ZhpipeError> {
    const firstEnd = piece.indexOf(LF);
    const wasTooLong = this.unfinishedBytes > this.maxLineBytes;
    this.unfinishedBytes += firstEnd < 0 ? piece.length : firstEnd;
    const isTooLong = this.unfinishedBytes > this.maxLineBytes;
    if (isTooLong && !wasTooLong) {
      this.unfinished = [];
      yield lineTooLong('line', this.maxLineBytes, this.file, this.line);
    }
    if (firstEnd < 0) {
      if (!isTooLong) this.unfinished.push(Buffer.from(piece));
      return;
    }

    if (isTooLong) this.line++;
    const pastLastEnd = piece.lastIndexOf(LF) + 1;
    const bytes = Buffer.concat([...this.unfinished, piece.subarray(isTooLong ? firstEnd + 1 : 0, pastLastEnd)]);
    // Copied, since the caller may fill its chunk again.
    this.unfinished = [Buffer.from(piece.subarray(pastLastEnd))];
    this.unfinishedBytes = piece.length - pastLastEnd;
    if (bytes.length === 0) return;

    const hasBom = this.line === 1 && UTF8_BOM.equals(bytes.subarray(0, UTF8_BOM.length)) && this.encoding === 'utf-8';
    const firstLine = this.line;
    const lineCount = countLines(bytes);
    this.line += lineCount;
    yield { bytes: hasBom ? bytes.subarray(UTF8_BOM.length) : bytes, encoding: this.encoding, firstLine, lineCount };
  }

  /** Any number of CRs before LF are one line end, as in files that were converted to CRLF twice. */
  private withLineFeeds(chunk: Buffer): Buffer {
    if (!this.trailingCrs && !chunk.includes(CR)) return chunk;
    const alreadyGiven = this.trailingCrs ? 1 : 0;
    const text = this.trailingCrs + chunk.toString('latin1'); // one character per byte
    this.trailingCrs = '';
    const converted = text.replace(/\r+\n?/g, (run, at: number) => {
      if (run.endsWith('\n')) return '\n';
      if (at + run.length < text.length) return '\n'.repeat(run.length);
      this.trailingCrs = run;
      return '\n';
    });
    return Buffer.from(converted, 'latin1').subarray(alreadyGiven);
  }

  private fromUtf16(chunk?: Buffer): Buffer {
    try {
      return Buffer.from(this.utf16!.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      throw undecodable(`${this.utf16!.encoding}, here or soon after`, { file: this.file, line: this.line });
    }
  }
}

export function countLines(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) count++;
  return count;
}

export function lineTooLong(what: string, maxBytes: number, file: string | undefined, line: number): ZhpipeError {
  const limit = maxBytes % 2 ** 20 === 0 ? `${maxBytes / 2 ** 20} MiB` : `${maxBytes} bytes`;
  return new ZhpipeError('LINE_TOO_LONG', `the ${what} is longer than ${limit}. Break it into shorter ones.`, {
    position: { file, line },
  });
}
