// asc: --initialMemory 256
// The linear segmenter: every character, triple of classes and known n-gram votes on the six gaps nearest to it.
//
// Look-ups miss the cache and their results cannot be predicted, so each length of n-gram has a pass of its own,
// with no branch, over the positions that are still alive. The processor then overlaps the misses.

/** Characters in one call of `begin`. */
export const WINDOW: i32 = 1024;
/** In GAPS: a CUT that also begins a sentence. */
export const SENTENCE_START: i32 = 3;
const CUT: i8 = 2;
/** Stands between sentences. No text has a space left in it. */
const EDGE: u32 = 0x20;
const LONGEST: i32 = 5;
const CLASS_BITS: u32 = 5;
const HASH_SEED: u32 = 0x1b873593;

const POSITIONS: usize = 2 * WINDOW + 64;
const ZEROS: usize = 0;
export const CODES: usize = 64; // u16 per character
export const GAPS: usize = CODES + 2 * POSITIONS; // u8 per character
export const DECIDED: usize = GAPS + POSITIONS; // u8 per character
const PADDED: usize = DECIDED + POSITIONS; // u16 per position: the codes, with an EDGE around each sentence
const SCORES: usize = PADDED + 2 * POSITIONS; // i16 per character of one sentence
const ALIVE: usize = SCORES + 2 * POSITIONS; // per n-gram: its position (u16), whether a longer one may follow (u16), its hash
const VOTES: usize = ALIVE + 8 * POSITIONS; // 8 × i16 per position p, for the gaps before p - 2 up to p + 5
/** Per UTF-16 unit: 6 votes, its class, and a spare byte. */
export const CHARACTERS: usize = VOTES + 16 * POSITIONS;
/** Per triple of classes: 6 votes and 2 zeros. */
export const CLASS_TRIPLES: usize = CHARACTERS + (8 << 16);
/**
 * Tables of n-grams go here. A bucket is one cache line: 8 tags of 16 bits, then 8 × 6 votes.
 * A tag is 15 bits of the hash, over a bit that is set if a longer n-gram begins with this one.
 */
export const TABLES: usize = CLASS_TRIPLES + (8 << (3 * CLASS_BITS));

let positionCount: usize = 0;

/** Reads `count` characters from CODES and GAPS, and starts their votes with those of characters and classes. */
export function begin(count: usize): void {
  store<u16>(PADDED, EDGE);
  store<u16>(PADDED + 2, load<u16>(CODES));
  let end: usize = 2;
  for (let index: usize = 1; index < count; index++) {
    store<u16>(end << 1, EDGE, PADDED);
    end += usize(load<u8>(index, GAPS) == SENTENCE_START);
    store<u16>(end << 1, load<u16>(index << 1, CODES), PADDED);
    end++;
  }
  store<u16>(end << 1, EDGE, PADDED);
  positionCount = end;

  const sixLanes = i16x8(-1, -1, -1, -1, -1, -1, 0, 0);
  let code = EDGE;
  let triple = classOf(EDGE);
  for (let position: usize = 0; position < end; position++) {
    const next: u32 = load<u16>(position << 1, PADDED + 2);
    triple = ((triple << CLASS_BITS) | classOf(next)) & ((1 << (3 * CLASS_BITS)) - 1);
    const own = v128.and(v128.load8x8_s(code << 3, CHARACTERS), sixLanes);
    // The triple around an EDGE spans two sentences, and has no say.
    const ofClasses = v128.load8x8_s(select<usize>(ZEROS, CLASS_TRIPLES + (triple << 3), code == EDGE));
    v128.store(position << 4, i16x8.add(own, ofClasses), VOTES);
    code = next;
  }
}

/** Adds the votes of a table's n-grams. It has 2 ** `bits` buckets. */
export function vote(table: usize, bits: u32): void {
  let aliveEnd = positionCount << 3;
  for (let position: usize = 0; position < positionCount; position++) {
    store<u32>(position << 3, position, ALIVE);
    store<u32>(position << 3, extendHash(HASH_SEED, load<u16>(position << 1, PADDED)), ALIVE + 4);
  }
  for (let length = 2; length <= LONGEST; length++) {
    const lastCodes = PADDED + 2 * (length - 1);
    // An n-gram's first vote is for the gap before the character to its left; that of the longest, for its own first gap.
    const laneShift = length == LONGEST ? 16 : 8;
    // WebAssembly has no prefetch. Loads in a short loop do its work, so long as their result is kept.
    let touched: u32 = 0;
    for (let alive: usize = 0; alive < aliveEnd; alive += 8) {
      const code: u32 = load<u16>(lastCodes + (u32(load<u16>(alive, ALIVE)) << 1));
      const hash = extendHash(load<u32>(alive, ALIVE + 4), code);
      store<u16>(alive, u32(code != EDGE), ALIVE + 2);
      store<u32>(alive, hash, ALIVE + 4);
      touched |= load<u32>(bucketOf(table, bits, hash));
    }
    store<u32>(SCORES, touched);
    for (let alive: usize = 0; alive < aliveEnd; alive += 8) {
      const position: u32 = load<u16>(alive, ALIVE);
      const hash = load<u32>(alive, ALIVE + 4);
      const bucket = bucketOf(table, bits, hash);
      const matches = matchingSlots(bucket, hash);
      const slot = ctz(matches | 0x80);
      // A miss reads ZEROS.
      const bytes = v128.load64_zero((bucket + 14 + 6 * slot) & -i32(matches != 0));
      const votes = i16x8.extend_low_i8x16_s(i64x2.shl(i64x2.shr_u(bytes, 16), laneShift));
      v128.store(position << 4, i16x8.add(v128.load(position << 4, VOTES), votes), VOTES);
      store<u16>(alive, load<u16>(bucket + 2 * slot) & u32(matches != 0) & load<u16>(alive, ALIVE + 2), ALIVE + 2);
    }
    // In a loop of its own: a store whose address waited for a look-up would hold up the look-ups after it.
    let kept: usize = 0;
    for (let alive: usize = 0; alive < aliveEnd; alive += 8) {
      const goesOn: u32 = load<u16>(alive, ALIVE + 2);
      store<u64>(kept, load<u64>(alive, ALIVE), ALIVE);
      kept += goesOn << 3;
    }
    aliveEnd = kept;
  }
}

/** Sums the votes, and writes GAPS to DECIDED with each open gap settled: CUT if its sum is positive. */
export function decide(): void {
  const zero = i16x8.splat(0);
  let first: usize = 0;
  for (let position: usize = 0; position < positionCount;) {
    let sums = v128.load(position << 4, VOTES);
    let length: usize = 0;
    for (position++; load<u16>(position << 1, PADDED) != EDGE; position++, length++) {
      sums = i16x8.add(i16x8.shuffle(sums, zero, 1, 2, 3, 4, 5, 6, 7, 8), v128.load(position << 4, VOTES));
      v128.store(length << 1, sums, SCORES);
    }
    // What this writes past the sentence's end, the next sentence overwrites.
    for (let index: usize = 0; index < length; index += 8) {
      const isPositive = i16x8.gt_s(v128.load(index << 1, SCORES + 4), zero);
      const byModel = i8x16.sub(i8x16.splat(1), i8x16.narrow_i16x8_s(isPositive, zero));
      const byRule = i8x16.min_u(v128.load(first + index, GAPS), i8x16.splat(CUT));
      v128.store(first + index, v128.bitselect(byModel, byRule, i8x16.eq(byRule, zero)), DECIDED);
    }
    first += length;
  }
}

/**
 * Adds the 6 votes at GAPS to the n-gram of `length` characters at CODES, which gets a slot if it has none, as do its prefixes.
 * False if a bucket is full.
 */
export function insert(table: usize, bits: u32, length: i32): bool {
  let hash = extendHash(HASH_SEED, load<u16>(CODES));
  for (let last = 1; last < length; last++) {
    hash = extendHash(hash, load<u16>(last << 1, CODES));
    const bucket = bucketOf(table, bits, hash);
    const matches = matchingSlots(bucket, hash);
    const slots = matches != 0 ? matches : i16x8.bitmask(i16x8.eq(v128.load(bucket), i16x8.splat(0)));
    if (slots == 0) return false;
    const slot = ctz(slots);
    const tag = bucket + 2 * slot;
    store<u16>(tag, load<u16>(tag) | (tagOf(hash) & ~1) | u32(last < length - 1));
    if (last < length - 1) continue;
    for (let lane = 0; lane < 6; lane++) {
      const address = bucket + 16 + 6 * slot + lane;
      store<i8>(address, max(-127, min(127, i32(load<i8>(address)) + i32(load<i8>(lane, GAPS)))));
    }
  }
  return true;
}

// @ts-expect-error: decorator
@inline function classOf(code: u32): u32 {
  return load<u8>(code << 3, CHARACTERS + 6);
}

// @ts-expect-error: decorator
@inline function extendHash(hash: u32, code: u32): u32 {
  const mixed = (hash ^ code) * 0x9e3779b1;
  return mixed ^ (mixed >>> 15);
}

// @ts-expect-error: decorator
@inline function bucketOf(table: usize, bits: u32, hash: u32): usize {
  return table + ((hash >>> (32 - bits)) << 6);
}

/** With its low bit set. It is never 1, so that a free slot matches nothing. */
// @ts-expect-error: decorator
@inline function tagOf(hash: u32): u32 {
  return max<u32>((hash & 0xffff) | 1, 3);
}

// @ts-expect-error: decorator
@inline function matchingSlots(bucket: usize, hash: u32): u32 {
  return i16x8.bitmask(i16x8.eq(v128.or(v128.load(bucket), i16x8.splat(1)), i16x8.splat(i16(tagOf(hash)))));
}
