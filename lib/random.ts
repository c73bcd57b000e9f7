/** Uniform in [0, 1). */
export type Random = () => number;

/** A Weyl sequence through an integer mixer: quick, and the same on every machine. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(Math.imul(seed, 0x2c1b3c6d));
  return () => {
    state[0] += 0x9e3779b9;
    let bits = Math.imul(state[0] ^ (state[0] >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function shuffle<Item>(items: Item[], random: Random): Item[] {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
