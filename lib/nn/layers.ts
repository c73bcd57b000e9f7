/** One row per character, word or arc of a batch. Its values stay inside the engine until they are read. */
export interface Matrix {
  readonly rows: number;
  readonly width: number;
}

/** Ranges of rows, flat: from, to, from, to… Each `to` is exclusive. */
export type Ranges = number[];

export interface Lookup {
  table: string;
  ids: Int32Array;
}

/** Entry (row, column) is `values[row * stride + column]`. */
export interface Scores {
  values: Float32Array;
  stride: number;
  /** In training, zeros shaped like `values`, to which a loss adds its derivative. Otherwise empty. */
  gradient: Float32Array;
}

export type Cell = 'lstm' | 'elman';
export const GATES: Record<Cell, number> = { lstm: 4, elman: 1 };

export interface RecurrentShape {
  units: number;
  cell: Cell;
  backward: boolean;
}

/** All that a network is written in. Layers with weights are named; training creates a weight at its first use. */
export interface Layers {
  /** The tables' rows, side by side. */
  embed(lookups: Lookup[]): Matrix;
  dense(name: string, x: Matrix, width: number): Matrix;
  /**
   * Returns a function that runs the cell afresh over each range of `x`, however often it is called.
   * The result has the ranges' states one after another, each range in the order of its rows.
   */
  recurrent(name: string, x: Matrix, shape: RecurrentShape): (ranges: Ranges) => Matrix;
  concat(parts: Matrix[]): Matrix;
  /** Row -1 is zeros. */
  gather(x: Matrix, rows: ArrayLike<number>): Matrix;
  add(a: Matrix, b: Matrix): Matrix;
  multiply(a: Matrix, b: Matrix): Matrix;
  relu(x: Matrix): Matrix;
  tanh(x: Matrix): Matrix;
  /** A row per range: each column's maximum, or zero for an empty range. */
  maxPool(x: Matrix, ranges: Ranges): Matrix;
  read(x: Matrix): Scores;
  /** Entry (row, j) is `a[row]` · the j-th row of `b` in the same range. The ranges cover the rows, in order. */
  readPairs(a: Matrix, b: Matrix, ranges: Ranges): Scores;
  /** Frees the matrices that `work` makes. */
  scope<Result>(work: () => Result): Result;
}

/** The ranges of sequences laid end to end. */
export function rangesOf(lengths: number[]): Ranges {
  const ranges: Ranges = [];
  let at = 0;
  for (const length of lengths) ranges.push(at, (at += length));
  return ranges;
}

export interface Run {
  from: number;
  length: number;
  /** Its first row in the result. */
  out: number;
}

/** The ranges, longest first, so that an engine can advance runs of like length together. */
export function runsOf(ranges: Ranges): { runs: Run[]; rows: number } {
  const runs: Run[] = [];
  let rows = 0;
  for (let at = 0; at < ranges.length; at += 2) {
    runs.push({ from: ranges[at], length: ranges[at + 1] - ranges[at], out: rows });
    rows += ranges[at + 1] - ranges[at];
  }
  return { runs: runs.sort((a, b) => b.length - a.length), rows };
}
