import { EMPTY_KEY, extendKey } from '../nn/key-table.js';

/** Numbers and counts distinct words, read in place from a longer text, so that only a new word makes a string. */
export class TypeCounter {
  /** Number 0 is no word. */
  size = 1;
  counts = new Float64Array(1024);
  /** The words' UTF-16 units end to end. Word n ends at `ends[n]`. */
  private units = new Uint16Array(4096);
  private ends = new Uint32Array(1024);
  /** Pairs of hash and number, by open addressing. */
  private slots = new Int32Array(4096);

  /** Counts `text.slice(start, end)`, and returns its number. */
  add(text: string, start: number, end: number): number {
    let hash = EMPTY_KEY;
    for (let at = start; at < end; at++) hash = extendKey(hash, text.charCodeAt(at));
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let type; (type = slots[slot + 1]) !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash || !this.isWord(type, text, start, end)) continue;
      this.counts[type]++;
      return type;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    return this.store(text, start, end);
  }

  word(type: number): string {
    return Buffer.from(this.units.buffer, 2 * this.ends[type - 1], 2 * (this.ends[type] - this.ends[type - 1])).toString('utf16le');
  }

  private isWord(type: number, text: string, start: number, end: number): boolean {
    const { units, ends } = this;
    const shift = ends[type] - end;
    if (ends[type - 1] - start !== shift) return false;
    for (let at = start; at < end; at++) if (units[shift + at] !== text.charCodeAt(at)) return false;
    return true;
  }

  private store(text: string, start: number, end: number): number {
    const type = this.size++;
    const shift = this.ends[type - 1] - start;
    if (shift + end > this.units.length) this.units = copiedInto(new Uint16Array(2 * (shift + end)), this.units);
    for (let at = start; at < end; at++) this.units[shift + at] = text.charCodeAt(at);
    this.ends[type] = shift + end;
    this.counts[type] = 1;
    if (this.size === this.counts.length) this.grow();
    return type;
  }

  private grow(): void {
    this.counts = copiedInto(new Float64Array(2 * this.size), this.counts);
    this.ends = copiedInto(new Uint32Array(2 * this.size), this.ends);
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

function copiedInto<Values extends Float64Array | Uint32Array | Uint16Array>(larger: Values, values: Values): Values {
  larger.set(values);
  return larger;
}
