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
const BATCH_CHARACTERS = 1 << 14;
const [LF, SPACE, UNDERSCORE] = [0x0a, 0x20, 0x5f];

export async function loadWordsOfLines(pack: Pack, options: SegmenterOptions): Promise<WordsOfLines> {
  return wordsOfLinesBy(await WordFinder.load(pack, options));
}

export function wordsOfLinesBy(finder: WordFinder): WordsOfLines {
  let output = new Uint16Array(0);
  return (lines) => {
    const text = typeof lines === 'string' ? lines : transcode(lines, 'utf8', 'utf16le').toString('utf16le');
    if (output.length < 2 * text.length + 2) output = new Uint16Array(2 * text.length + 2);
    let length = 0;
    for (let start = 0; start < text.length;) {
      const passages: Passage[] = [];
      finder.scanned.clear();
      while (start < text.length && finder.scanned.length < BATCH_CHARACTERS) {
        const lineEnd = text.indexOf('\n', start);
        const end = lineEnd < 0 ? text.length : lineEnd;
        passages.push(finder.add(text.slice(start, end)));
        start = end + 1;
      }
      finder.cut();
      for (const passage of passages) length = writeLine(finder.scanned, passage, output, length);
    }
    return transcode(new Uint8Array(output.buffer, 0, 2 * length), 'utf16le', 'utf8');
  };
}

/** Returns the new length of `output`. */
function writeLine({ gaps, offsets }: ScannedText, { text, first, pastLast }: Passage, output: Uint16Array, length: number): number {
  if (first < pastLast) output[length++] = text.charCodeAt(offsets[first]);
  for (let index = first + 1; index < pastLast; index++) {
    const spaces = offsets[index] - offsets[index - 1] - 1;
    if (spaces > 0 && gaps[index] === JOIN) output.fill(UNDERSCORE, length, (length += spaces));
    // No branch, as none could be predicted: the space is always written, and overwritten at a JOIN.
    output[length] = SPACE;
    length += gaps[index] - JOIN;
    output[length++] = text.charCodeAt(offsets[index]);
  }
  output[length] = LF;
  return length + 1;
}
