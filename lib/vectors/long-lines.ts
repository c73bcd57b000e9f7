import type { InputFormat } from '../formats/index.js';
import { encodingName } from '../io/encoding.js';
import { inputName, readBytes } from '../io/input.js';
import { LF, LineCutter, type LineBlock } from '../io/line-cutter.js';
import { readError } from '../io/system-errors.js';

const BREAKABLE_FORMATS: InputFormat[] = ['text', 'words', 'tagged'];
const CR = 0x0d;
const LONG_LINE_BYTES = 2 ** 20;
// A space's byte is part of no other character, in any encoding that this is used for.
const SPACE = Buffer.from(' ');
const FULL_STOPS: Record<string, Buffer> = { 'utf-8': Buffer.from('。') };

/**
 * A file's lines, of any length. Some word2vec corpora are one line, so a line of over a mebibyte comes in pieces,
 * each ending at a space or a full stop, and each with that line's number.
 */
export async function* readUnlimitedLines(path: string, format: InputFormat, encodingLabel?: string): AsyncGenerator<LineBlock> {
  const file = inputName(path);
  const encoding = encodingName(encodingLabel);
  const breaks = BREAKABLE_FORMATS.includes(format) && !encoding.startsWith('utf-16') ? [SPACE, FULL_STOPS[encoding] ?? SPACE] : [];
  const Cutter = format === 'json' ? (await import('../io/json-array.js')).JsonArrayCutter : LineCutter;
  const cutter = new Cutter({ encoding, maxLineBytes: Infinity }, file);
  // With no limit, the cutter gives no errors in place of lines.
  const push = (bytes: Buffer): Iterable<LineBlock> => cutter.push(bytes) as Iterable<LineBlock>;
  let unbroken = 0;
  try {
    for await (const chunk of readBytes(path)) {
      unbroken = chunk.includes(LF) || chunk.includes(CR) ? 0 : unbroken + chunk.length;
      const mark = unbroken > LONG_LINE_BYTES ? breaks.find((bytes) => chunk.includes(bytes)) : undefined;
      const end = mark ? chunk.lastIndexOf(mark) + mark.length : chunk.length;
      yield* push(chunk.subarray(0, end));
      if (!mark) continue;
      yield* push(Buffer.of(LF));
      cutter.line--;
      unbroken = 0;
      yield* push(chunk.subarray(end));
    }
    yield* cutter.end() as Iterable<LineBlock>;
  } catch (cause) {
    throw readError(cause, { file, line: cutter.line > 1 ? cutter.line : undefined });
  }
}
