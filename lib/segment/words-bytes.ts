import { transcode } from 'node:buffer';
import type { Pack } from '../pack/pack.js';
import type { Passage, ScannedText } from '../text/scanned-text.js';
import { JOIN } from './characters.js';
import { WordFinder, type SegmenterOptions } from './word-finder.js';

/**
 * Raw text in, the `words` format out as UTF-8, with no object or string for a word.
 * The input is whole lines, each ended by LF: as a string, or as bytes that are known to be valid UTF-8 (`buffer.isUtf8`).
 */
export type WordsOfLines = (lines: Uint8Array | string) => Buffer;

/** Small enough for a batch's arrays to stay in the processor's cache. */
const BATCH_BYTES = 1 << 15;
const LF = 0x0a;

export async function loadWordsOfLines(pack: Pack, options: SegmenterOptions): Promise<WordsOfLines> {
  return wordsOfLinesBy(await WordFinder.load(pack, options));
}

export function wordsOfLinesBy(finder: WordFinder): WordsOfLines {
  return (lines) => {
    const bytes = typeof lines === 'string' ? Buffer.from(lines) : Buffer.from(lines.buffer, lines.byteOffset, lines.length);
    const outputs: Buffer[] = [];
    for (let start = 0, end; start < bytes.length; start = end) {
      end = bytes.indexOf(LF, start + BATCH_BYTES) + 1 || bytes.length;
      outputs.push(wordsOfBatch(finder, transcode(bytes.subarray(start, end), 'utf8', 'utf16le').toString('utf16le')));
    }
    return outputs.length === 1 ? outputs[0] : Buffer.concat(outputs);
  };
}

function wordsOfBatch(finder: WordFinder, text: string): Buffer {
  const { scanned } = finder;
  const lines = text.split('\n');
  if (lines[lines.length - 1] === '') lines.pop();
  scanned.clear();
  scanned.reserve(text.length + 1);
  const passages = lines.map((line) => finder.add(line));
  finder.cut();

  const { bytes, output } = scanned.memory;
  let end = output;
  for (const passage of passages) end = bytes.writeUInt16LE(LF, writeWords(scanned, passage, end));
  return transcode(bytes.subarray(output, end), 'utf16le', 'utf8');
}

/** Writes UTF-16 at the address `to`, and returns its end. */
function writeWords({ memory, gaps, offsets }: ScannedText, { first, pastLast, hasSpaceInWord }: Passage, to: number): number {
  let from = first;
  for (let index = first + 1; hasSpaceInWord && index < pastLast; index++) {
    const spaces = offsets[index] - offsets[index - 1] - 1;
    if (spaces === 0 || gaps[index] !== JOIN) continue;
    to = memory.kernel.writeSpaced(from, index, to);
    to += memory.bytes.write('_'.repeat(spaces), to, 'utf16le');
    from = index;
  }
  return from < pastLast ? memory.kernel.writeSpaced(from, pastLast, to) : to;
}
