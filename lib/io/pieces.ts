import { ZhpipeError } from '../errors.js';
import { BlockCutter, type Block, type Source } from './blocks.js';
import { isGzip, readBytes, statsOf } from './input.js';
import { readError } from './system-errors.js';

export interface Input {
  path: string;
  source: Source;
  blockBytes: number;
}

/** A block, or the fault that stands in for a record or for the rest of a file. */
export interface Piece {
  content: Block | ZhpipeError;
  source: Source;
  /** About how far all the inputs have been read, in bytes as they are stored. */
  storedBytes: number;
}

/** The pieces of all inputs, in order. */
export async function* readPieces(inputs: readonly Input[], encoding?: string): AsyncGenerator<Piece> {
  let inEarlierFiles = 0;
  for (const { path, source, blockBytes } of inputs) {
    const cutter = await BlockCutter.create(source, { encoding });
    let inThisFile = 0;
    const pieceOf = (content: Block | ZhpipeError): Piece => {
      if (!isGzip(path) && !(content instanceof ZhpipeError)) inThisFile += content.bytes.length;
      return { content, source, storedBytes: inEarlierFiles + inThisFile };
    };
    try {
      for await (const chunk of readBytes(path, (storedBytes) => (inThisFile = storedBytes))) {
        for (const content of cutter.push(chunk, blockBytes)) yield pieceOf(content);
      }
      for (const content of cutter.end()) yield pieceOf(content);
    } catch (cause) {
      yield pieceOf(readError(cause, { file: source.file, line: cutter.line > 1 ? cutter.line : undefined }));
    }
    inEarlierFiles += statsOf(path, 0)?.size ?? 0;
  }
}

/** Undefined if one of the inputs is a pipe. */
export function storedSize(inputs: readonly Input[]): number | undefined {
  const stats = inputs.map(({ path }) => statsOf(path, 0));
  return stats.every((one) => !one || one.isFile()) ? stats.reduce((sum, one) => sum + (one?.size ?? 0), 0) : undefined;
}
