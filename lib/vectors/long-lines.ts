import { BlockCutter, type Block, type Source } from '../io/blocks.js';
import { encodingName } from '../io/encoding.js';
import { readBytes } from '../io/input.js';
import { LF } from '../io/line-cutter.js';
import { readError } from '../io/system-errors.js';

const BREAKABLE_FORMATS = ['text', 'words', 'tagged'];
const CR = 0x0d;
const LONG_LINE_BYTES = 2 ** 20;
// Outside UTF-16, a space's byte is never part of another character.
const SPACE = Buffer.from(' ');
const UTF8_FULL_STOP = Buffer.from('。');

/**
 * A file's blocks, with no limit on a line's length. Some word2vec corpora are one line, so a line of over a mebibyte
 * comes in pieces, which end at a space or a full stop and all have that line's number.
 */
export async function* readUnlimitedBlocks(
  path: string, source: Source, encodingLabel: string | undefined, blockBytes: number,
): AsyncGenerator<Block> {
  const encoding = encodingName(encodingLabel);
  const marks = !BREAKABLE_FORMATS.includes(source.format) || encoding.startsWith('utf-16') ? []
    : source.format === 'text' && encoding === 'utf-8' ? [UTF8_FULL_STOP, SPACE] : [SPACE];
  const cutter = await BlockCutter.create(source, { encoding, maxLineBytes: Infinity });
  let [breaks, unbrokenBytes] = [0, 0];
  function* renumbered(blocks: Iterable<Block | Error>): Generator<Block> {
    for (const block of blocks) {
      if (block instanceof Error) throw block;
      yield { ...block, firstLine: block.firstLine - breaks };
    }
  }

  try {
    for await (let chunk of readBytes(path)) {
      unbrokenBytes = chunk.includes(LF) || chunk.includes(CR) ? 0 : unbrokenBytes + chunk.length;
      const mark = unbrokenBytes > LONG_LINE_BYTES ? marks.find((bytes) => chunk.includes(bytes)) : undefined;
      if (mark) {
        const end = chunk.lastIndexOf(mark) + mark.length;
        yield* renumbered(cutter.push(Buffer.concat([chunk.subarray(0, end), Buffer.of(LF)]), blockBytes));
        [breaks, unbrokenBytes, chunk] = [breaks + 1, 0, chunk.subarray(end)];
      }
      yield* renumbered(cutter.push(chunk, blockBytes));
    }
    yield* renumbered(cutter.end());
  } catch (cause) {
    throw readError(cause, { file: source.file, line: cutter.line > 1 ? cutter.line - breaks : undefined });
  }
}
