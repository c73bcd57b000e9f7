// asc: --importMemory
// The two loops that touch every character on its way into a segmenter and out of it. lib/text/text-memory.ts lays out the arrays.

/** u32 per UTF-16 unit: its folded form, and above that its kind if `scanCommon` may take it, else 0. */
export const UNIT_TABLE: usize = 0;
/** u8 per pair of kinds, 16 to a row: the gap between them. */
export const GAP_TABLE: usize = UNIT_TABLE + (4 << 16);
/** For each set of cuts before 4 characters: the byte shuffle that puts a space at each. */
const SPREADS: usize = GAP_TABLE + 256;
export const FREE: usize = SPREADS + 256;

const CUT: u8 = 2;
const SPACE: u16 = 0x20;

let units: usize = 0;
let codes: usize = 0;
let offsets: usize = 0;
let gaps: usize = 0;

export function setUp(unitsAt: usize, codesAt: usize, offsetsAt: usize, gapsAt: usize): void {
  units = unitsAt;
  codes = codesAt;
  offsets = offsetsAt;
  gaps = gapsAt;
  // Units 0 to 3 of a shuffle's source are the characters, and unit 4 is a space.
  for (let cuts: usize = 0; cuts < 16; cuts++) {
    let to = SPREADS + 16 * cuts;
    for (let character: usize = 0; character < 4; character++, to += 2) {
      store<u16>(to, 0x0908);
      to += 2 * ((cuts >> character) & 1);
      store<u16>(to, 0x0100 + 0x0202 * character);
    }
  }
}

/**
 * Takes the text's units from offset `from` on, for as long as the unit table knows them, as the characters from `index` on.
 * The text waits in `units` at `first`. Returns how many it took.
 */
export function scanCommon(first: usize, from: usize, to: usize, index: usize, previousKind: u32): usize {
  const source = units + (first << 1);
  const unitsAt = units, codesAt = codes, offsetsAt = offsets, gapsAt = gaps;
  let at = from;
  for (; at < to; at++, index++) {
    const unit: u32 = load<u16>(source + (at << 1));
    const entry = load<u32>(unit << 2, UNIT_TABLE);
    const kind = entry >>> 16;
    if (kind == 0) break;
    store<u16>(unitsAt + (index << 1), unit);
    store<u16>(codesAt + (index << 1), entry);
    store<u32>(offsetsAt + (index << 2), at);
    store<u8>(gapsAt + index, load<u8>((previousKind << 4) | kind, GAP_TABLE));
    previousKind = kind;
  }
  return at - from;
}

/** Writes the units of some characters at `to`, with a space at each CUT between them. Returns their end, and spoils 16 bytes after it. */
export function writeSpaced(first: usize, pastLast: usize, to: usize): usize {
  const unitsAt = units, gapsAt = gaps;
  const spaces = i16x8.splat(SPACE);
  const cut = i8x16.splat(CUT);
  store<u16>(to, load<u16>(unitsAt + (first << 1)));
  to += 2;
  for (let index = first + 1; index < pastLast; index += 4) {
    const count = min<usize>(pastLast - index, 4);
    const cuts = i8x16.bitmask(i8x16.eq(v128.load32_zero(gapsAt + index), cut)) & ((1 << i32(count)) - 1);
    v128.store(to, i8x16.swizzle(v128.load64_lane(unitsAt + (index << 1), spaces, 0), v128.load(cuts << 4, SPREADS)));
    to += (count + popcnt(cuts)) << 1;
  }
  return to;
}
