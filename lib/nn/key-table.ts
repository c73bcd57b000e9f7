/** Hashes text unit by unit: start from EMPTY_KEY. Two words in 2^32 share a key, and then an embedding. */
export const EMPTY_KEY = 0x1b873593;

export function extendKey(key: number, unit: number): number {
  const mixed = Math.imul(key ^ unit, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** The key of `text.slice(start, end)` after folding. */
export function textKey(text: string, start: number, end: number, fold: Uint16Array): number {
  let key = EMPTY_KEY;
  for (let at = start; at < end; at++) key = extendKey(key, fold[text.charCodeAt(at)]);
  return key;
}

/** Numbers a fixed list of 32-bit keys from 1; any other key is 0. Far quicker to build and to ask than a Map. */
export class KeyTable {
  /** Pairs of key and number, by open addressing. */
  private readonly slots: Int32Array;
  private readonly shift: number;
  private readonly mask: number;

  constructor(keys: ArrayLike<number>) {
    this.shift = Math.clz32(Math.ceil(keys.length * 1.5) + 1);
    this.slots = new Int32Array(2 ** (33 - this.shift));
    this.mask = this.slots.length - 1;
    for (let index = 0; index < keys.length; index++) {
      const slot = this.slotOf(keys[index]);
      this.slots[slot] = keys[index];
      this.slots[slot + 1] = index + 1;
    }
  }

  get(key: number): number {
    return this.slots[this.slotOf(key) + 1];
  }

  private slotOf(key: number): number {
    const { slots, mask } = this;
    let slot = (Math.imul(key, 0x85ebca6b) >>> this.shift) << 1;
    while (slots[slot] !== key && slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    return slot;
  }
}
