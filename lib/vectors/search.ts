import { setImmediate } from 'node:timers/promises';
import { kernelModule } from '../package-files.js';
import { layOut, roundedUp } from './memory.js';

interface Kernel {
  setUp(...addressesAndSizes: number[]): void;
  search(pointCount: number, candidates: number, biases: number, first: number, pastLast: number): void;
}

/** No row may be longer than this, so that products fit 32 bits. */
export const LONGEST_ROW = 32_000;
const LOWEST = -(2 ** 31);
// Candidates are taken in blocks that stay in the first-level cache.
const BLOCK_BYTES = 2 ** 14;

/** Finds the `keep` best candidates of every point by dot product, exhaustively, in 16-bit integers. */
export class ProductSearch {
  /** Cells in a row of `points` or `candidates`. Those past the dimension stay 0. */
  readonly stride: number;
  readonly points: Int16Array;
  readonly candidates: Int16Array;
  /** Added to each product of a candidate. */
  readonly biases: Int32Array;
  /** [point][keep], best first. A winner is -1 while there have been too few candidates. */
  readonly scores: Int32Array;
  readonly winners: Int32Array;
  private readonly floors: Int32Array;
  private readonly kernel: Kernel;

  /** Without a `candidateCount`, each point's candidates are the other points. */
  constructor(private readonly pointCount: number, dim: number, keep: number, candidateCount?: number) {
    const stride = (this.stride = roundedUp(dim, 8));
    const [rows, candidateRows] = [roundedUp(pointCount, 4), roundedUp(candidateCount ?? 0, 4)];
    const { memory, at } = layOut({
      points: 2 * rows * stride, candidates: 2 * (candidateRows + 1) * stride, biases: 4 * Math.max(rows, candidateRows),
      scores: 4 * rows * keep, winners: 4 * rows * keep, floors: 4 * rows,
    }, false);
    const { buffer } = memory;
    this.points = new Int16Array(buffer, at.points, pointCount * stride);
    this.candidates = candidateCount === undefined ? this.points : new Int16Array(buffer, at.candidates, candidateCount * stride);
    this.biases = new Int32Array(buffer, at.biases, candidateCount ?? pointCount);
    this.scores = new Int32Array(buffer, at.scores, pointCount * keep);
    this.winners = new Int32Array(buffer, at.winners, pointCount * keep);
    this.floors = new Int32Array(buffer, at.floors, pointCount);
    this.kernel = new WebAssembly.Instance(kernelModule('vectors-search'), { env: { memory } }).exports as unknown as Kernel;
    this.kernel.setUp(at.points, 2 * stride, keep, at.scores, at.winners, at.floors);
    this.forget();
  }

  forget(): void {
    this.scores.fill(LOWEST);
    this.floors.fill(LOWEST);
    this.winners.fill(-1);
  }

  /** Offers these candidates to every point, and lets the event loop run between blocks. */
  async offer(first: number, pastLast: number): Promise<void> {
    const block = roundedUp(BLOCK_BYTES / 2 / this.stride, 4);
    for (let start = first; start < pastLast; start += block) {
      this.kernel.search(this.pointCount, this.candidates.byteOffset, this.biases.byteOffset, start, Math.min(start + block, pastLast));
      await setImmediate();
    }
  }
}
