import { kernelModule } from '../package-files.js';

interface Exports extends Record<'UNIT_TABLE' | 'GAP_TABLE' | 'FREE', { value: number }> {
  setUp(units: number, codes: number, offsets: number, gaps: number): void;
  scanCommon(first: number, from: number, to: number, index: number, previousKind: number): number;
  writeSpaced(first: number, pastLast: number, to: number): number;
}

const PAGE_BYTES = 1 << 16;
/** Vector loads and stores run a little past the ends of arrays. */
const SLACK = 16;

let compiled: WebAssembly.Module | undefined;

/**
 * An instance of kernels/segment-text.ts with room for `capacity` characters. It is replaced rather than grown:
 * growing detaches a buffer, which slows every typed array in the process from then on.
 */
export class TextMemory {
  readonly kernel: Exports;
  readonly bytes: Buffer;
  readonly unitTable: Int32Array;
  readonly gapTable: Uint8Array;
  readonly offsets: Int32Array;
  readonly units: Uint16Array;
  readonly codes: Uint16Array;
  readonly gaps: Uint8Array;
  /** The address of room for twice `capacity` units. */
  readonly output: number;

  constructor(readonly capacity: number) {
    const size = SLACK * Math.ceil(capacity / SLACK + 1);
    // The kernel's own tables take under five pages; then come 4 + 2 + 2 + 1 bytes for each character, and 4 of output.
    const memory = new WebAssembly.Memory({ initial: 5 + Math.ceil((13 * size) / PAGE_BYTES) });
    this.kernel = new WebAssembly.Instance((compiled ??= kernelModule('segment-text')), { env: { memory } }).exports as unknown as Exports;
    const { buffer } = memory;
    const endOf = (array: ArrayBufferView): number => array.byteOffset + array.byteLength;
    this.bytes = Buffer.from(buffer);
    this.unitTable = new Int32Array(buffer, this.kernel.UNIT_TABLE.value, 0x10000);
    this.gapTable = new Uint8Array(buffer, this.kernel.GAP_TABLE.value, 256);
    this.offsets = new Int32Array(buffer, this.kernel.FREE.value, size);
    this.units = new Uint16Array(buffer, endOf(this.offsets), size);
    this.codes = new Uint16Array(buffer, endOf(this.units), size);
    this.gaps = new Uint8Array(buffer, endOf(this.codes), size);
    this.output = endOf(this.gaps);
    this.kernel.setUp(this.units.byteOffset, this.codes.byteOffset, this.offsets.byteOffset, this.gaps.byteOffset);
  }
}
