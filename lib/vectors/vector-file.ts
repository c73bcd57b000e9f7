import { ZhpipeError } from '../errors.js';
import { writeWholeFile } from '../io/files.js';
import { inputName, readBytes } from '../io/input.js';
import { readLines } from '../io/lines.js';
import { readError } from '../io/system-errors.js';
import { formatDecimals, parseDecimals } from './decimals.js';
import { withEncodingRemedy } from '../io/encoding-remedy.js';

export interface WordVectors {
  /** Commonest first, if the file is in word2vec's order. */
  words: string[];
  dim: number;
  /** [word][dimension] */
  values: Float32Array;
}

const HEADER = /^\s*(\d+)[ \t]+(\d+)\s*$/;
const [LF, SPACE] = [0x0a, 0x20];
const SAMPLE_BYTES = 2 ** 18;
const WORDS_PER_CHUNK = 1000;

const isBinary = (path: string): boolean => /\.bin(\.gz)?$/i.test(path);

export const vectorOf = ({ dim, values }: WordVectors, word: number): Float32Array => values.subarray(word * dim, (word + 1) * dim);

/** Reads word2vec's text format, with or without its header, or the binary one from `.bin`. A repeated word keeps its first vector. */
export async function readVectors(path: string): Promise<WordVectors> {
  const rows = new Rows(inputName(path));
  await (isBinary(path) ? readBinary(path, rows) : readText(path, rows));
  return rows.finish();
}

/** Writes word2vec's text format, or the binary one to `.bin`. The file appears only when it is complete. */
export async function writeVectors(path: string, vectors: WordVectors): Promise<void> {
  const { words, dim } = vectors;
  const unwritable = words.find((word) => /^$|[ \t\r\n]/.test(word));
  if (unwritable !== undefined) {
    throw new ZhpipeError('BAD_INPUT', `word2vec's formats cannot hold the word ${JSON.stringify(unwritable)}. Write its spaces as "_".`);
  }
  const encode = isBinary(path) ? (row: Float32Array) => new Uint8Array(row.buffer, row.byteOffset, row.byteLength) : formatDecimals;
  const newline = Buffer.of(LF);
  function* chunks(): Generator<string | Buffer> {
    yield `${words.length} ${dim}\n`;
    for (let first = 0; first < words.length; first += WORDS_PER_CHUNK) {
      const lot = words.slice(first, first + WORDS_PER_CHUNK);
      yield Buffer.concat(lot.flatMap((word, index) => [Buffer.from(`${word} `), encode(vectorOf(vectors, first + index)), newline]));
    }
  }
  await writeWholeFile(path, chunks());
}

async function readText(path: string, rows: Rows): Promise<void> {
  try {
    for await (const lines of readLines(path)) for (const line of lines) readTextLine(line, rows);
  } catch (error) {
    throw withEncodingRemedy(error, 'the bytes are not UTF-8. Convert the file, or if it is binary, end its name in .bin.');
  }
}

function readTextLine(line: string, rows: Rows): void {
  rows.line++;
  // Only spaces and tabs part fields, since other tools take U+3000 for a word.
  const [indentedWord, word] = /^[ \t]*([^ \t]*)/.exec(line)!;
  if (word === '' || (rows.dim === 0 && rows.readHeader(line))) return;
  const numbers = parseDecimals(line, indentedWord.length);
  if (typeof numbers === 'string') throw rows.refuse(`"${numbers.slice(0, 20)}" is not a number. A line is one word, then its values.`);
  if (numbers.length === 0) throw rows.refuse('there are no values. A line is one word, then its values, with spaces between.');
  rows.dim ||= numbers.length;
  if (numbers.length !== rows.dim) throw rows.refuse(`there are ${numbers.length} values where ${rows.dim} should be. Mend the line.`);
  rows.add(word, numbers);
}

async function readBinary(path: string, rows: Rows): Promise<void> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of readBytes(path)) chunks.push(chunk);
  } catch (cause) {
    throw readError(cause, { file: path });
  }
  const bytes = Buffer.concat(chunks.splice(0));
  let at = bytes.indexOf(LF) + 1;
  rows.line = 1;
  if (!rows.readHeader(bytes.toString('latin1', 0, Math.min(at, 100)))) {
    throw rows.refuse('a binary file begins with its numbers of words and dimensions. If this one is text, do not end its name in .bin.');
  }
  if (looksLikeText(bytes.subarray(at, at + SAMPLE_BYTES), rows.dim)) {
    rows.line++;
    throw rows.refuse('this is the text format. Give the file a name that does not end in .bin.');
  }
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  const vector = new Float32Array(Math.min(rows.dim, bytes.length));
  // The original tool ends each entry with a line feed, and gensim does not.
  while ((at += bytes[at] === LF ? 1 : 0) < bytes.length) {
    rows.line++;
    const wordEnd = bytes.indexOf(SPACE, at);
    const end = wordEnd + 1 + 4 * rows.dim;
    const damaged = (problem: string): ZhpipeError => rows.refuse(`${problem}. Copy or make the file again.`);
    if (wordEnd < 0 || end > bytes.length) throw damaged('the file ends inside an entry');
    let word: string;
    try {
      word = decoder.decode(bytes.subarray(at, wordEnd));
    } catch {
      throw damaged('the word is not UTF-8');
    }
    bytes.copy(new Uint8Array(vector.buffer), 0, wordEnd + 1, end);
    rows.add(word, vector);
    at = end;
  }
}

/** Digits read as floats can pass every other check. gensim writes text under any name unless it is told otherwise. */
function looksLikeText(entries: Buffer, dim: number): boolean {
  const [line] = entries.toString('latin1').split(/[\r\n]/, 1);
  const numbers = parseDecimals(line, line.indexOf(' '));
  return typeof numbers !== 'string' && numbers.length === dim;
}

/** Collects and checks entries. Space grows with what is read, whatever the header claims. */
class Rows {
  line = 0;
  dim = 0;
  private promised?: number;
  private entries = 0;
  private readonly words = new Set<string>();
  private values = new Float32Array(0);

  constructor(private readonly file: string) {}

  readHeader(line: string): boolean {
    const header = HEADER.exec(line);
    if (!header) return false;
    [this.promised, this.dim] = [Number(header[1]), Number(header[2])];
    if (this.dim === 0) throw this.refuse('the header gives 0 dimensions. It should be the number of words, then of dimensions.');
    return true;
  }

  add(word: string, vector: ArrayLike<number>): void {
    if (this.entries++ === this.promised) throw this.refuse(`the header promises only ${this.promised} words. Mend the header.`);
    if (this.words.has(word)) return;
    const start = this.words.size * this.dim;
    if (start === this.values.length) {
      const larger = new Float32Array(Math.min(4 * this.words.size + 1, this.promised ?? Infinity) * this.dim);
      larger.set(this.values);
      this.values = larger;
    }
    this.values.set(vector, start);
    for (let at = start; at < start + this.dim; at++) {
      if (!Number.isFinite(this.values[at])) throw this.refuse(`a value of "${word}" is not finite. Remove the word.`);
    }
    this.words.add(word);
  }

  finish(): WordVectors {
    this.line ||= 1;
    if (this.entries < (this.promised ?? 0)) {
      throw this.refuse(`the file ends after ${this.entries} of the ${this.promised} words in its header. Copy it again, or mend the header.`);
    }
    if (this.entries === 0) throw this.refuse('there are no vectors. Make some with "zhpipe word2vec".');
    return { words: [...this.words], dim: this.dim, values: this.values.subarray(0, this.words.size * this.dim) };
  }

  refuse(reason: string): ZhpipeError {
    return new ZhpipeError('BAD_INPUT', reason, { position: { file: this.file, line: this.line } });
  }
}
