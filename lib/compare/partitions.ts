import { seededRandom, shuffle } from '../random.js';

const BLOCKS = 8;
/** Columns of the two-level orthogonal array over eight blocks: a block's half is the parity of its number under the mask. */
const MASKS = [4, 2, 1, 6, 5, 3, 7];

/** Partition `index` of the items into halves. The first halves of any two partitions share a quarter of the items. */
export function halvesOf<Item>(items: Item[], index: number, seed: number): [Item[], Item[]] {
  const halves: [Item[], Item[]] = [[], []];
  shuffle([...items], seededRandom(seed)).forEach((item, place) => {
    const bits = (place % BLOCKS) & MASKS[index];
    halves[(bits ^ (bits >> 1) ^ (bits >> 2)) & 1].push(item);
  });
  return halves;
}

export const FEWEST_ITEMS = BLOCKS;
