import type { TextRecord } from '../record.js';
import type { Written } from './spool.js';

export interface FormatOptions {
  /** The text's field in a JSON record or an object. Dots descend. The default is `text`. */
  field?: string;
  /** The result's field. The default is `sentences`. */
  into?: string;
  /** What `start` and `end` count in the result. The default is `utf16`. */
  offsets?: 'utf16' | 'codepoints';
}

/** Turns the lines of one file, or of one block of it, into records. After it throws, it can go on with the next line. */
export interface Parser {
  /** Returns the record that `line` completes, if any. `lineNumber` counts from 1 in the file. */
  push(line: string, lineNumber: number): TextRecord | undefined;
  /** Stands in for a line that could not be read: the record that it belongs to is dropped. */
  skip(): void;
  /** Returns the last record, if the lines ended inside one. */
  end(): TextRecord | undefined;
}

/** An output is `header`, what `write` gives for each record, and `footer`. */
export interface Writer {
  header: string;
  /** Keeps no state, so any thread can write any record. Throws a ZhpipeError for one that it cannot write. */
  write(record: TextRecord): Written;
  footer: string;
}
