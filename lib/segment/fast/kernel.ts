import { kernelModule } from '../../package-files.js';
import type { Characters, Cutter } from '../characters.js';
import { BUCKET_BYTES, type FastModel } from './model.js';

type Constant = 'WINDOW' | 'SENTENCE_START' | 'CODES' | 'GAPS' | 'DECIDED' | 'MARGINS' | 'CHARACTERS' | 'CLASS_TRIPLES' | 'TABLES';

interface Exports extends Record<Constant, { value: number }> {
  memory: WebAssembly.Memory;
  begin(count: number): void;
  vote(table: number, bits: number): void;
  decide(): void;
  insert(table: number, bits: number, length: number): number;
}

/** A hash table of n-grams in the kernel's memory, with 2 ** `bits` buckets. */
interface Table {
  address: number;
  bits: number;
}

const PAGE_BYTES = 1 << 16;
/** No vote depends on a character this far from its gap. */
const OVERLAP = 8;

let compiled: WebAssembly.Module | undefined;

/** One instance of kernels/segment.ts, with its tables. */
export class FastKernel {
  private readonly exports = new WebAssembly.Instance((compiled ??= kernelModule('segment'))).exports as unknown as Exports;
  private readonly tables: Table[] = [];
  private bytes = new Int8Array(0);
  private codes = new Uint16Array(0);
  private gaps = new Int8Array(0);

  static of({ arrays }: FastModel): FastKernel {
    const kernel = new FastKernel();
    kernel.addTable(Math.log2(arrays.ngrams.length / BUCKET_BYTES)).set(arrays.ngrams);
    kernel.bytes.set(arrays.characters, kernel.exports.CHARACTERS.value);
    kernel.bytes.set(arrays.classTriples, kernel.exports.CLASS_TRIPLES.value);
    return kernel;
  }

  /** Adds an empty table, and returns a view of it that is good until the next is added. */
  addTable(bits: number): Int8Array {
    const { memory, TABLES, CODES, GAPS, WINDOW } = this.exports;
    const last = this.tables.at(-1);
    const address = last ? last.address + BUCKET_BYTES * 2 ** last.bits : TABLES.value;
    const end = address + BUCKET_BYTES * 2 ** bits;
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES));
    this.bytes = new Int8Array(memory.buffer);
    this.codes = new Uint16Array(memory.buffer, CODES.value, WINDOW.value);
    this.gaps = new Int8Array(memory.buffer, GAPS.value, WINDOW.value);
    this.tables.push({ address, bits });
    return this.bytes.subarray(address, end);
  }

  /** Adds votes to an n-gram of the last table. False if there is no room for it. */
  insert(ngram: ArrayLike<number>, votes: ArrayLike<number>): boolean {
    const { address, bits } = this.tables[this.tables.length - 1];
    for (let at = 0; at < ngram.length; at++) this.codes[at] = ngram[at];
    for (let lane = 0; lane < votes.length; lane++) this.gaps[lane] = votes[lane];
    return this.exports.insert(address, bits, ngram.length) !== 0;
  }

  readonly cut: Cutter = (characters) => {
    const decided = this.exports.DECIDED.value;
    this.decide(characters, (from, to, offset) => characters.gaps.set(new Uint8Array(this.bytes.buffer, decided + offset, to - from), from));
  };

  /** The sum of the votes for a cut before each character. */
  margins(characters: Characters): Int16Array {
    const margins = new Int16Array(characters.bounds[characters.bounds.length - 1]);
    const sums = this.exports.MARGINS.value;
    this.decide(characters, (from, to, offset) => margins.set(new Int16Array(this.bytes.buffer, sums + 2 * offset, to - from), from));
    return margins;
  }

  /**
   * Works in windows that overlap, so a decision is the same wherever its sentence lies in the batch.
   * `take` is shown each window's own characters, and where in the window they begin.
   */
  private decide({ codes, gaps, bounds }: Characters, take: (from: number, to: number, offset: number) => void): void {
    const { exports } = this;
    const length = bounds[bounds.length - 1];
    const step = this.codes.length - 2 * OVERLAP;
    const sentenceStart = exports.SENTENCE_START.value;
    let sentence = 0;
    for (let keepFrom = 0; keepFrom < length; keepFrom += step) {
      const keepTo = Math.min(keepFrom + step, length);
      const from = Math.max(keepFrom - OVERLAP, 0);
      const to = Math.min(keepTo + OVERLAP, length);
      this.codes.set(codes.subarray(from, to));
      this.gaps.set(gaps.subarray(from, to));
      while (bounds[sentence] < from) sentence++;
      for (let next = sentence; bounds[next] < to; next++) this.gaps[bounds[next] - from] = sentenceStart;

      exports.begin(to - from);
      for (const { address, bits } of this.tables) exports.vote(address, bits);
      exports.decide();
      take(keepFrom, keepTo, keepFrom - from);
    }
  }
}
