import { ZhpipeError } from '../errors.js';

const PAGE_BYTES = 2 ** 16;
const MOST_PAGES = 2 ** 16;
const CACHE_LINE = 64;

export const roundedUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** A WebAssembly memory with a region of each size in bytes, and where each begins. No two share a cache line. */
export function layOut<Name extends string>(
  sizes: Record<Name, number>, shared: boolean,
): { memory: WebAssembly.Memory; at: Record<Name, number> } {
  const at = { ...sizes };
  let end = CACHE_LINE;
  for (const name of Object.keys(sizes) as Name[]) {
    at[name] = end;
    end += roundedUp(sizes[name], CACHE_LINE);
  }
  const pages = Math.ceil(end / PAGE_BYTES);
  if (pages >= MOST_PAGES) {
    const size = (end / 2 ** 30).toFixed(1);
    throw new ZhpipeError('BAD_OPTION',
      `these vectors need ${size} GiB, and the limit is 4. Use fewer words (--min-count) or dimensions (--dim).`);
  }
  return { memory: new WebAssembly.Memory({ initial: pages, maximum: pages, shared }), at };
}
