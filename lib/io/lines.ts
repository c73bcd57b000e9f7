import { isUtf8, transcode } from 'node:buffer';
import { ZhpipeError } from '../errors.js';
import { undecodable } from './encoding.js';
import { inputName, readBytes } from './input.js';
import { LF, LineCutter, type LineBlock, type LineOptions } from './line-cutter.js';
import { readError } from './system-errors.js';

/**
 * The lines of a file or of `-`, in lots, blank ones too and without their ends.
 * Reads `.gz`, drops a BOM, and takes LF, CRLF and CR as line ends. Every failure is a ZhpipeError with its place.
 */
export async function* readLines(path: string, options: LineOptions = {}): AsyncGenerator<string[]> {
  for await (const block of readLineBlocks(path, options)) {
    if (block instanceof ZhpipeError) throw block;
    const lines = decodeLines(block, inputName(path));
    const fault = lines.find((line) => typeof line !== 'string');
    if (fault) throw fault;
    yield lines as string[];
  }
}

/** As `readLines`, but undecoded. An error stands in for a line that is too long. */
export async function* readLineBlocks(path: string, options: LineOptions = {}): AsyncGenerator<LineBlock | ZhpipeError> {
  const file = inputName(path);
  const cutter = new LineCutter(options, file);
  try {
    for await (const chunk of readBytes(path)) yield* cutter.push(chunk);
    yield* cutter.end();
  } catch (cause) {
    throw readError(cause, { file, line: cutter.line > 1 ? cutter.line : undefined });
  }
}

export const isValidUtf8 = ({ bytes, encoding }: LineBlock): boolean => encoding === 'utf-8' && isUtf8(bytes);

/** One entry per line of the block: its text, or the error of a line that does not decode. */
export function decodeLines({ bytes, encoding, firstLine }: LineBlock, file?: string): (string | ZhpipeError)[] {
  const decode = (part: Uint8Array, line: number): string | undefined => {
    // Several times as fast as TextDecoder on Chinese text.
    if (encoding === 'utf-8') return isUtf8(part) ? transcode(part, 'utf8', 'utf16le').toString('utf16le') : undefined;
    try {
      // The cutter drops the BOM of UTF-8, but GB 18030 has one too.
      const text = new TextDecoder(encoding, { fatal: true }).decode(part);
      return line === 1 ? text.replace(/^\ufeff/, '') : text;
    } catch {
      return undefined;
    }
  };
  const whole = decode(bytes.subarray(0, -1), firstLine);
  if (whole !== undefined) return whole.split('\n');

  const lines: (string | ZhpipeError)[] = [];
  for (let start = 0, end; (end = bytes.indexOf(LF, start)) >= 0; start = end + 1) {
    const line = firstLine + lines.length;
    lines.push(decode(bytes.subarray(start, end), line) ?? undecodable(encoding, { file, line }));
  }
  return lines;
}
