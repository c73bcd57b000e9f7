import { ZhpipeError } from '../errors.js';
import { createParser, endsAtBlankLine, type FormatOptions, type InputFormat } from '../formats/index.js';
import type { TextRecord } from '../record.js';
import { LF, LineCutter, type Cutter, type LineBlock, type LineOptions } from './line-cutter.js';
import { decodeLines } from './lines.js';
import { pastLastBlankLine, SentenceCutter } from './sentence-cutter.js';

/** One input file or stream. */
export interface Source extends FormatOptions {
  format: InputFormat;
  file?: string;
  fileNumber: number;
}

/** Whole records, not yet decoded, with all that any thread needs to read them. */
export interface Block extends LineBlock {
  source: Source;
  /** Whether no text came before it in its file. */
  opensFile: boolean;
}

/** Cuts the chunks of one input into blocks. An error that it yields stands in for one record; one that it throws ends the input. */
export class BlockCutter {
  private opensFile = true;

  private constructor(
    private readonly source: Source,
    private readonly cutter: Cutter,
  ) {}

  static async create(source: Source, options: LineOptions): Promise<BlockCutter> {
    const { format, file } = source;
    if (format === 'json') return new BlockCutter(source, new (await import('./json-array.js')).JsonArrayCutter(options, file));
    return new BlockCutter(source, endsAtBlankLine(format) ? new SentenceCutter(options, file) : new LineCutter(options, file));
  }

  get line(): number {
    return this.cutter.line;
  }

  push(chunk: Buffer, blockBytes: number): Iterable<Block | ZhpipeError> {
    return this.withSource(this.cutter.push(chunk, blockBytes));
  }

  end(): Iterable<Block | ZhpipeError> {
    return this.withSource(this.cutter.end());
  }

  private *withSource(pieces: Iterable<LineBlock | ZhpipeError>): Generator<Block | ZhpipeError> {
    for (const piece of pieces) {
      if (piece instanceof ZhpipeError) {
        yield piece;
        continue;
      }
      const block = { ...piece, source: this.source, opensFile: this.opensFile };
      this.opensFile = leavesFileUnopened(block);
      yield block;
    }
  }
}

/** The block's records in order, with an error in the place of each bad one. */
export function* parseBlock(block: Block): Generator<TextRecord | ZhpipeError> {
  const { source, opensFile, firstLine } = block;
  const parser = createParser(source.format, { ...source, opensFile });
  const lines = decodeLines(block, source.file);
  for (let index = 0; index <= lines.length; index++) {
    const line = lines.at(index);
    if (line instanceof ZhpipeError) {
      parser.skip();
      yield line;
    } else {
      const item = orFault(() => (line === undefined ? parser.end() : parser.push(line, firstLine + index)));
      if (item) yield item;
    }
  }
}

/** What `work` returns, or the ZhpipeError that it throws. */
export function orFault<Result>(work: () => Result): Result | ZhpipeError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ZhpipeError) return error;
    throw error;
  }
}

/** Only a very long line makes a block of this size. */
export const isLongBlock = (block: Block): boolean => block.bytes.length > 160 * 2 ** 10;

/** Splits a block before the record that holds `line`. */
export function splitBlock(block: Block, line: number): [before: Block, rest: Block] {
  const { bytes, firstLine, lineCount } = block;
  const lineStarts = [0];
  while (firstLine + lineStarts.length <= line && lineStarts.length <= lineCount)
    lineStarts.push(bytes.indexOf(LF, lineStarts.at(-1)) + 1);
  const isInside = line < firstLine + lineCount;
  const at =
    isInside && endsAtBlankLine(block.source.format)
      ? pastLastBlankLine(bytes.subarray(0, lineStarts.at(-1)))
      : lineStarts.at(-1)!;
  const linesBefore = lineStarts.indexOf(at);
  const before = { ...block, bytes: bytes.subarray(0, at), lineCount: linesBefore };
  const rest = { ...block, bytes: bytes.subarray(at), firstLine: firstLine + linesBefore, lineCount: lineCount - linesBefore };
  return [before, { ...rest, opensFile: leavesFileUnopened(before) }];
}

function leavesFileUnopened(block: Block): boolean {
  if (!block.opensFile) return false;
  for (const item of parseBlock(block)) if (!(item instanceof ZhpipeError) && item.opensFile) return false;
  return true;
}
