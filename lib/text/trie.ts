export const ROOT = 0;

const SLOT_SIZE = 3;

/** Numbers every prefix of the strings put into it, from 1. All edges share one hash table, so a node costs no object. */
export class Trie {
  /** Nodes, the root included. */
  size = 1;
  /** Triples of parent, unit and child, by open addressing. A child of 0 marks a free slot. */
  private slots = new Int32Array(SLOT_SIZE << 10);
  private shift = 32 - 10;

  /** 0 if there is none. */
  child(parent: number, unit: number): number {
    return this.slots[this.slotOf(parent, unit) + 2];
  }

  /** The child, which is made if it is new. */
  add(parent: number, unit: number): number {
    const slot = this.slotOf(parent, unit);
    if (this.slots[slot + 2] !== 0) return this.slots[slot + 2];
    this.put(slot, parent, unit, this.size++);
    if (this.size * SLOT_SIZE > this.slots.length * 0.6) this.grow();
    return this.size - 1;
  }

  /** The edge that leads to each node. */
  edges(): { parents: Int32Array; units: Uint16Array } {
    const { slots } = this;
    const parents = new Int32Array(this.size);
    const units = new Uint16Array(this.size);
    for (let slot = 0; slot < slots.length; slot += SLOT_SIZE) {
      if (slots[slot + 2] === ROOT) continue;
      parents[slots[slot + 2]] = slots[slot];
      units[slots[slot + 2]] = slots[slot + 1];
    }
    return { parents, units };
  }

  private slotOf(parent: number, unit: number): number {
    const { slots } = this;
    let slot = (Math.imul(Math.imul(parent, 0x2c1b3c6d) ^ unit, 0x9e3779b1) >>> this.shift) * SLOT_SIZE;
    while (slots[slot + 2] !== 0 && (slots[slot] !== parent || slots[slot + 1] !== unit)) {
      slot += SLOT_SIZE;
      if (slot === slots.length) slot = 0;
    }
    return slot;
  }

  private put(slot: number, parent: number, unit: number, child: number): void {
    this.slots[slot] = parent;
    this.slots[slot + 1] = unit;
    this.slots[slot + 2] = child;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    for (let slot = 0; slot < old.length; slot += SLOT_SIZE) {
      if (old[slot + 2] !== 0) this.put(this.slotOf(old[slot], old[slot + 1]), old[slot], old[slot + 1], old[slot + 2]);
    }
  }
}
