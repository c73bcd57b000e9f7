import { randomUUID } from 'node:crypto';
import { closeSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasSpace, underscored } from '../formats/spacing.js';
import { LF } from '../io/line-cutter.js';
import { writeError } from '../io/system-errors.js';
import { TypeCounter } from './type-counter.js';

const LINE_END = 0;
const IS_SPACE = new Uint8Array(0x10000);
// U+3000 is the last white space in Unicode.
for (let unit = 0; unit <= 0x3000; unit++) IS_SPACE[unit] = Number(hasSpace(String.fromCharCode(unit)));

/** The corpus as 32-bit word numbers in a temporary file, so that text is read and segmented once for all epochs. */
export class Spool {
  readonly types = new TypeCounter();
  readonly descriptor: number;
  /** Numbers written, with a 0 after each line. */
  length = 0;
  private lines = 0;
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

  /** Adds lines that each end with LF, and have white space between their words. */
  addLines(text: string): void {
    for (let at = 0, start = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (IS_SPACE[unit] === 0) continue;
      if (at > start) this.push(this.types.add(text, start, at));
      if (unit === LF) this.endLine();
      start = at + 1;
    }
  }

  /** Adds one line. */
  addWords(words: readonly string[]): void {
    for (const word of words) {
      const spaceless = hasSpace(word) ? underscored(word) : word;
      if (word !== '') this.push(this.types.add(spaceless, 0, spaceless.length));
    }
    this.endLine();
  }

  flush(): void {
    this.writing(() => writeFileSync(this.descriptor, this.buffer.subarray(0, this.buffered)));
    this.buffered = 0;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** No context reaches across the end of a line. */
  private endLine(): void {
    this.lines++;
    this.push(LINE_END);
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
