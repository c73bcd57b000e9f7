import { kernelModule } from '../../package-files.js';

type Kernel = (...addressesAndSizes: number[]) => void;
type KernelName =
  | 'add' | 'addProjectedRows' | 'copyRows' | 'embedRows' | 'maxOverRows' | 'multiply'
  | 'pairProducts' | 'product' | 'recur' | 'relu' | 'tanhAll' | 'toFloats';

const PAGE = 65536;
let compiled: WebAssembly.Module | undefined;

/** One instance of `kernels/nn.ts`, and its memory: lasting blocks first, then a stack of temporary ones. */
export class Machine {
  readonly kernels: Record<KernelName, Kernel>;
  private readonly memory: WebAssembly.Memory;
  private lastingTop: number;
  private readonly lastingEnd: number;
  /** Set it back to an earlier value to free the temporary blocks made since. */
  top: number;

  /** Pages that are never touched cost no memory, so `lastingBytes` may be generous. */
  constructor(lastingBytes: number) {
    const { exports } = new WebAssembly.Instance((compiled ??= kernelModule('nn')));
    this.kernels = exports as unknown as Record<KernelName, Kernel>;
    this.memory = exports.memory as WebAssembly.Memory;
    this.top = aligned((exports.heapBase as () => number)());
    this.lastingTop = this.temporary(lastingBytes);
    this.lastingEnd = this.top;
  }

  /** Views of it go stale at the next allocation. */
  get buffer(): ArrayBuffer {
    return this.memory.buffer;
  }

  /** Zeros. */
  lasting(bytes: number): number {
    const address = this.lastingTop;
    this.lastingTop += aligned(bytes);
    if (this.lastingTop > this.lastingEnd) throw new RangeError('the network outgrew the memory kept for its weights');
    return address;
  }

  temporary(bytes: number): number {
    const address = this.top;
    this.top += aligned(bytes);
    const missing = this.top - this.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE) + 64);
    return address;
  }

  integers(values: ArrayLike<number>): number {
    const address = this.temporary(values.length * 4);
    new Int32Array(this.buffer, address, values.length).set(values);
    return address;
  }

  floatsAt(address: number, length: number): Float32Array {
    return new Float32Array(this.buffer, address, length).slice();
  }
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** Bytes in a row of `width` 16-bit values, padded to whole vectors. */
export function strideOf(width: number): number {
  return Math.ceil(width / 8) * 16;
}
