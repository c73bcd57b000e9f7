// asc: --initialMemory 256
// The linear segmenter: every character, triple of classes and known n-gram votes on the six gaps nearest to it.
//
// Look-ups miss the cache, and whether they find anything cannot be predicted. So their addresses are worked out
// beforehand, four at a time, and the loops that read them have no branches. The processor then overlaps the misses.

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
export const MARGINS: usize = SCORES + 2 * POSITIONS; // i16 per character: the sum of the votes on the gap before it
// u32 per position, for the pair and the triple of characters that begin there.
const PAIR_BUCKETS: usize = MARGINS + 2 * POSITIONS;
const PAIR_TAGS: usize = PAIR_BUCKETS + 4 * POSITIONS;
const TRIPLE_BUCKETS: usize = PAIR_TAGS + 4 * POSITIONS;
const TRIPLE_TAGS: usize = TRIPLE_BUCKETS + 4 * POSITIONS;
const HASHES: usize = TRIPLE_TAGS + 4 * POSITIONS; // of the longest n-gram looked up so far
const ALIVE: usize = HASHES + 4 * POSITIONS; // u32: the positions where a longer n-gram may begin
const VOTES: usize = ALIVE + 4 * POSITIONS; // 8 × i16 per position p, for the gaps before p - 2 up to p + 5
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
  locatePairsAndTriples(table, bits);
  let aliveCount = votePairsAndTriples();
  for (let length = 4; length <= LONGEST; length++) aliveCount = voteLonger(table, bits, length, aliveCount);
}

function locatePairsAndTriples(table: usize, bits: u32): void {
  const end = positionCount << 1;
  for (let at: usize = 0; at < end; at += 8) {
    const seconds = v128.load16x4_u(at, PADDED + 2);
    const pairs = extendHashes(firstHashes(v128.load16x4_u(at, PADDED)), seconds);
    const triples = extendHashes(pairs, v128.load16x4_u(at, PADDED + 4));
    v128.store(at << 1, bucketsOf(table, bits, pairs), PAIR_BUCKETS);
    v128.store(at << 1, tagsOf(pairs), PAIR_TAGS);
    v128.store(at << 1, bucketsOf(table, bits, triples), TRIPLE_BUCKETS);
    v128.store(at << 1, withinSentence(tagsOf(triples), seconds), TRIPLE_TAGS);
    v128.store(at << 1, triples, HASHES);
  }
}

/** Returns the number of positions in ALIVE. */
function votePairsAndTriples(): usize {
  const end = positionCount << 2;
  let kept: usize = 0;
  for (let at: usize = 0; at < end; at += 4) {
    const pairBucket = load<u32>(at, PAIR_BUCKETS);
    const tripleBucket = load<u32>(at, TRIPLE_BUCKETS);
    const pair = matchIn(pairBucket, v128.load16_splat(at, PAIR_TAGS));
    const triple = matchIn(tripleBucket, v128.load16_splat(at, TRIPLE_TAGS));
    const votes = i16x8.add(votesAt(pairBucket, pair), votesAt(tripleBucket, triple));
    v128.store(at << 2, i16x8.add(v128.load(at << 2, VOTES), fromGapBefore(votes)), VOTES);
    store<u32>(kept << 2, at >> 2, ALIVE);
    kept += goesOn(tripleBucket, triple);
  }
  return kept;
}

function voteLonger(table: usize, bits: u32, length: i32, aliveCount: usize): usize {
  // The longest n-grams vote one gap further right, so as to reach their own ends.
  const votesStart = VOTES + 16 * usize(length == LONGEST);
  const lastCodes = PADDED + 2 * (length - 1);
  let kept: usize = 0;
  for (let alive: usize = 0; alive < aliveCount; alive++) {
    const position = load<u32>(alive << 2, ALIVE);
    const last = lastCodes + (position << 1);
    const hashes = extendHashes(v128.load32_zero(position << 2, HASHES), v128.load16x4_u(last));
    v128.store32_lane(position << 2, hashes, 0, HASHES);
    const bucket = i32x4.extract_lane(bucketsOf(table, bits, hashes), 0);
    const match = matchIn(bucket, splatFirst(withinSentence(tagsOf(hashes), v128.load16x4_u(last - 2))));
    const votes = votesStart + (position << 4);
    v128.store(votes, i16x8.add(v128.load(votes), fromGapBefore(votesAt(bucket, match))));
    store<u32>(kept << 2, position, ALIVE);
    kept += goesOn(bucket, match);
  }
  return kept;
}

/** Sums the votes into MARGINS, and writes GAPS to DECIDED with each open gap settled: CUT if its sum is positive. */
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
      const margins = v128.load(index << 1, SCORES + 4);
      v128.store((first + index) << 1, margins, MARGINS);
      const isPositive = i16x8.gt_s(margins, zero);
      const byModel = i8x16.sub(i8x16.splat(1), i8x16.narrow_i16x8_s(isPositive, zero));
      const byRule = i8x16.min_u(v128.load(first + index, GAPS), i8x16.splat(CUT));
      v128.store(first + index, v128.bitselect(byModel, byRule, i8x16.eq(byRule, zero)), DECIDED);
    }
    first += length;
  }
}

/**
 * Adds the 6 votes at GAPS to the n-gram of `length` characters at CODES. It gets a slot if it has none, as do the
 * prefixes that lead to it. False if a bucket is full.
 */
export function insert(table: usize, bits: u32, length: i32): bool {
  let hashes = firstHashes(v128.load16x4_u(CODES));
  for (let last = 1; last < length; last++) {
    hashes = extendHashes(hashes, v128.load16x4_u(last << 1, CODES));
    const isPrefix = last < length - 1;
    if (isPrefix && last == 1) continue; // every triple is looked up anyway
    const bucket = i32x4.extract_lane(bucketsOf(table, bits, hashes), 0);
    const tag = splatFirst(tagsOf(hashes));
    const match = matchIn(bucket, tag) || matchIn(bucket, i16x8.splat(1));
    if (match == 0) return false;
    const tagAddress = bucket + ctz(match);
    store<u16>(tagAddress, load<u16>(tagAddress) | (i16x8.extract_lane_u(tag, 0) & ~1) | u32(isPrefix));
    if (isPrefix) continue;
    for (let lane = 0; lane < 6; lane++) {
      const address = bucket + 16 + 3 * ctz(match) + lane;
      store<i8>(address, max(-127, min(127, i32(load<i8>(address)) + i32(load<i8>(lane, GAPS)))));
    }
  }
  return true;
}

function classOf(code: u32): u32 {
  return load<u8>(code << 3, CHARACTERS + 6);
}

// These work on four n-grams at once, in lanes of 32 bits.

function firstHashes(codes: v128): v128 {
  return extendHashes(i32x4.splat(HASH_SEED), codes);
}

function extendHashes(hashes: v128, codes: v128): v128 {
  const mixed = i32x4.mul(v128.xor(hashes, codes), i32x4.splat(0x9e3779b1));
  return v128.xor(mixed, i32x4.shr_u(mixed, 15));
}

function bucketsOf(table: usize, bits: u32, hashes: v128): v128 {
  return i32x4.add(i32x4.splat(i32(table)), i32x4.shl(i32x4.shr_u(hashes, 32 - bits), 6));
}

/** In the low half of each lane, with the lowest bit set. Never 1, which is what a free slot matches. */
function tagsOf(hashes: v128): v128 {
  return i16x8.max_u(v128.or(hashes, i16x8.splat(1)), i16x8.splat(3));
}

/** An n-gram that goes on past an EDGE gets the tag 0, which matches nothing. */
function withinSentence(tags: v128, codesBeforeLast: v128): v128 {
  return v128.andnot(tags, i32x4.eq(codesBeforeLast, i32x4.splat(EDGE)));
}

// These work on one bucket. A match has two bits for each slot that holds the tag.

function splatFirst(tags: v128): v128 {
  return i16x8.splat(i16x8.extract_lane_s(tags, 0));
}

function matchIn(bucket: usize, tag: v128): u32 {
  return i8x16.bitmask(i16x8.eq(v128.or(v128.load(bucket), i16x8.splat(1)), tag));
}

/** ZEROS, which is address 0, if nothing matched. A mask is quicker here than `select`. */
function orZeros(address: usize, match: u32): usize {
  return address & (-i32(match) >> 31);
}

/** In lanes 2 to 7, so that the load stays inside the cache line. */
function votesAt(bucket: usize, match: u32): v128 {
  return v128.load8x8_s(orZeros(bucket + 3 * ctz(match), match), 14);
}

/** Moves what `votesAt` gives to the lanes for the gaps before p - 1 up to p + 4. */
function fromGapBefore(votes: v128): v128 {
  return i8x16.swizzle(votes, i8x16(-1, -1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1, -1));
}

function goesOn(bucket: usize, match: u32): u32 {
  return load<u8>(orZeros(bucket + ctz(match), match)) & 1;
}
