// A row is a feature's key, its sum of squared gradients (0 in a free row), then a weight per tag: one cache line in all.
export const SQUARES = 1;
export const WEIGHTS = 2;
const FIRST_ROWS = 1 << 12;
const FULLEST = 0.6;

/** The weights of a CRF while it learns: an open-addressed table that grows up to `maxFeatures`. */
export class WeightTable {
  readonly stride: number;
  /** Two views of the same rows. */
  cells!: Float32Array;
  keys!: Int32Array;
  size = 0;
  private shift = 0;

  constructor(tagCount: number, private readonly maxFeatures: number) {
    this.stride = WEIGHTS + tagCount;
    this.allocate(FIRST_ROWS);
  }

  /** Where the row of `key` begins, or the free row that it would take. A free row's weights are 0. */
  find(key: number): number {
    const { cells, keys, stride } = this;
    let row = (Math.imul(key, 0x85ebca6b) >>> this.shift) * stride;
    while (keys[row] !== key && cells[row + SQUARES] !== 0) {
      row += stride;
      if (row === cells.length) row = 0;
    }
    return row;
  }

  /** The row of `key`, made if need be with `squares` as its start; -1 if the table is full. Call `reserve` first. */
  claim(key: number, squares: number): number {
    const row = this.find(key);
    if (this.cells[row + SQUARES] !== 0) return row;
    if (this.size >= this.maxFeatures) return -1;
    this.keys[row] = key;
    this.cells[row + SQUARES] = squares;
    this.size++;
    return row;
  }

  /** Makes room for `count` more features. Rows may move. */
  reserve(count: number): void {
    const needed = Math.min(this.size + count, this.maxFeatures) / FULLEST;
    if (needed <= this.cells.length / this.stride) return;
    const old = this.keys;
    this.allocate(2 ** Math.ceil(Math.log2(needed)));
    this.insert(old);
  }

  /** Where each row that is in use begins. */
  usedRows(): Int32Array {
    const rows = new Int32Array(this.size);
    for (let row = 0, count = 0; row < this.cells.length; row += this.stride) if (this.cells[row + SQUARES] !== 0) rows[count++] = row;
    return rows;
  }

  /** The rows in use, end to end, as `restore` takes them. */
  save(): Int32Array {
    const saved = new Int32Array(this.size * this.stride);
    this.usedRows().forEach((row, index) => saved.set(this.keys.subarray(row, row + this.stride), index * this.stride));
    return saved;
  }

  restore(saved: Int32Array): void {
    this.reserve(saved.length / this.stride);
    this.insert(saved);
  }

  private allocate(rows: number): void {
    this.cells = new Float32Array(rows * this.stride);
    this.keys = new Int32Array(this.cells.buffer);
    this.shift = Math.clz32(rows) + 1;
    this.size = 0;
  }

  private insert(rows: Int32Array): void {
    for (let from = 0; from < rows.length; from += this.stride) {
      if (rows[from + SQUARES] === 0) continue;
      const to = this.find(rows[from]);
      for (let cell = 0; cell < this.stride; cell++) this.keys[to + cell] = rows[from + cell];
      this.size++;
    }
  }
}
