import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeError } from '../io/system-errors.js';
import { TypeCounter } from './type-counter.js';

const LINE_END = 0;
const WHITE_SPACE = /\p{White_Space}/gu;
const IS_SPACE = new Uint8Array(0x10000);
// U+3000 is the last white space in Unicode.
for (let unit = 0; unit <= 0x3000; unit++) IS_SPACE[unit] = Number(String.fromCharCode(unit).search(WHITE_SPACE) === 0);

/** The corpus as 32-bit word numbers in a temporary file, so that text is read and segmented once for all epochs. */
export class Spool {
  readonly types = new TypeCounter();
  readonly descriptor: number;
  /** Numbers written, with a 0 after each line. */
  length = 0;
  lines = 0;
  private readonly buffer = new Int32Array(2 ** 16);
  private buffered = 0;
  private readonly path = join(tmpdir(), `zhpipe-words-${randomUUID()}`);

  constructor() {
    this.descriptor = this.writing(() => openSync(this.path, 'wx+', 0o600));
    // The open file lives on without its name, so not even a kill leaves it behind.
    unlinkSync(this.path);
  }

  get words(): number {
    return this.length - this.lines;
  }

  /** Adds a line of words with white space between them. */
  addSpaced(line: string): void {
    for (let at = 0, start = 0; at <= line.length; at++) {
      if (at < line.length && IS_SPACE[line.charCodeAt(at)] === 0) continue;
      if (at > start) this.push(this.types.add(line, start, at));
      start = at + 1;
    }
    this.endLine();
  }

  addWord(word: string): void {
    for (let at = 0; at < word.length; at++) {
      if (IS_SPACE[word.charCodeAt(at)] === 1) return this.addWord(word.replace(WHITE_SPACE, '_'));
    }
    if (word !== '') this.push(this.types.add(word, 0, word.length));
  }

  /** No context reaches across the end of a line. */
  endLine(): void {
    this.lines++;
    this.push(LINE_END);
  }

  flush(): void {
    this.writing(() => writeFileSync(this.descriptor, this.buffer.subarray(0, this.buffered)));
    this.buffered = 0;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private push(number: number): void {
    this.buffer[this.buffered++] = number;
    this.length++;
    if (this.buffered === this.buffer.length) this.flush();
  }

  private writing<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (cause) {
      throw writeError(cause, `the temporary file ${this.path} (TMPDIR sets its folder)`);
    }
  }
}
