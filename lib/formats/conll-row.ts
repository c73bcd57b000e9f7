export const Column = { id: 0, form: 1, lemma: 2, upos: 3, xpos: 4, features: 5, head: 6, deprel: 7, deps: 8, misc: 9 } as const;
export const COLUMN_COUNT = 10;

const TAB = 0x09;
const ZERO = 0x30;

/** A view of one line's columns. Training reads tens of millions of rows, and `split` would take most of that time. */
export class Row {
  line = '';
  /** The place of the tab before each column, and the line's end. */
  private readonly tabs = new Int32Array(COLUMN_COUNT + 1).fill(-1);

  /** Returns whether the line has ten columns. */
  read(line: string): boolean {
    this.line = line;
    let count = 1;
    for (let at = 0; at < line.length && count <= COLUMN_COUNT; at++) if (line.charCodeAt(at) === TAB) this.tabs[count++] = at;
    this.tabs[COLUMN_COUNT] = line.length;
    return count === COLUMN_COUNT;
  }

  cell(column: number): string {
    return this.line.slice(this.tabs[column] + 1, this.tabs[column + 1]);
  }

  /** -1 if the cell holds anything but digits. */
  number(column: number): number {
    let value = 0;
    for (let at = this.tabs[column] + 1; at < this.tabs[column + 1]; at++) {
      const digit = this.line.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) return -1;
      value = 10 * value + digit;
    }
    return value;
  }
}
