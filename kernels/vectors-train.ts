// asc: --enable threads --importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536
// word2vec with negative sampling. Each thread has an instance over one shared memory, and updates it without locks.
// Four examples go through each step and share its negatives, so a row that is fetched once is used four times.
import { sumEach } from './vectors-parts/lanes';

const LANES = 4;
const LINE_END: i32 = -1;
const DROPPED: i32 = -2;

// Shared. Rows are f32, padded with zeros to a multiple of 16 bytes.
let inputs: u32;
let outputs: u32;
let types: u32; // for each spooled number: its word (or LINE_END or DROPPED), and its chance of being kept in 2^32
let aliases: u32; // for each word: its chance in 2^32 of standing for itself as a negative, and the word that else does
let wordCount: u32;
let rowBytes: u32;
let window: i32;
let negatives: i32;

// This thread's own.
let hidden: u32; // a row per lane: CBOW's mean context
let deltas: u32; // a row per lane: the change to its input
let zeros: u32; // a row for unused lanes to read
let sink: u32; // and one for them to write
let laneInputs: u32; // an address per lane
let laneTargets: u32;
let laneReaches: u32;
let samples: u32; // per negative: four splatted slopes, then its row's address
const SAMPLE_BYTES: u32 = 80;
let state: u64;

export function setUp(
  inputRows: u32, outputRows: u32, typeTable: u32, aliasTable: u32, scratch: u32,
  words: u32, bytesOfRow: u32, windowSize: i32, negativeCount: i32,
): void {
  inputs = inputRows;
  outputs = outputRows;
  types = typeTable;
  aliases = aliasTable;
  wordCount = words;
  rowBytes = bytesOfRow;
  window = windowSize;
  negatives = negativeCount;
  hidden = scratch;
  deltas = hidden + LANES * rowBytes;
  zeros = deltas + LANES * rowBytes;
  sink = zeros + rowBytes;
  laneInputs = sink + rowBytes;
  laneTargets = laneInputs + 16;
  laneReaches = laneTargets + 16;
  samples = laneReaches + 16;
}

/** Learns from `count` spooled numbers, which it overwrites. The rate goes from `firstRate` to `lastRate`. */
export function train(tokens: u32, count: i32, skipGram: bool, firstRate: f32, lastRate: f32, seed: u32): void {
  state = (u64(seed) + 1) * 0x9e3779b97f4a7c15;
  let length = 0;
  for (let at = 0; at <= count; at++) {
    const type = types + (at < count ? load<u32>(tokens + 4 * at) : 0) * 8;
    const word = load<i32>(type);
    if (word != LINE_END) {
      // Kept words move to the front, as their rows' offsets.
      store<u32>(tokens + 4 * length, word * rowBytes);
      length += i32(word != DROPPED) & i32(random() <= load<u32>(type, 4));
      continue;
    }
    const rate = firstRate + ((lastRate - firstRate) * f32(at)) / f32(count);
    if (length > 1 && skipGram) learnSkipGram(tokens, length, rate);
    else if (length > 1) learnCbow(tokens, length, rate);
    length = 0;
  }
}

/** The lanes are the context words of one centre. */
function learnSkipGram(line: u32, length: i32, rate: f32): void {
  for (let centre = 0; centre < length; centre++) {
    const reach = 1 + below(window);
    const last = min(centre + reach, length - 1);
    const target = outputs + load<u32>(line + 4 * centre);
    let lanes = 0;
    for (let at = max(centre - reach, 0); at <= last; at++) {
      if (at != centre) setLane(lanes++, inputs + load<u32>(line + 4 * at), target);
      if (lanes < LANES && (at < last || lanes == 0)) continue;
      step(lanes, rate);
      for (let lane = 0; lane < lanes; lane++) addRow(load<u32>(laneInputs + 4 * lane), deltas + lane * rowBytes);
      lanes = 0;
    }
  }
}

/** The lanes are neighbouring centres. */
function learnCbow(line: u32, length: i32, rate: f32): void {
  for (let start = 0; start < length; start += LANES) {
    const lanes = min(LANES, length - start);
    for (let lane = 0; lane < lanes; lane++) {
      const centre = start + lane;
      const reach = 1 + below(window);
      store<i32>(laneReaches + 4 * lane, reach);
      meanContext(hidden + lane * rowBytes, line, max(centre - reach, 0), centre, min(centre + reach, length - 1));
      setLane(lane, hidden + lane * rowBytes, outputs + load<u32>(line + 4 * centre));
    }
    step(lanes, rate);
    for (let lane = 0; lane < lanes; lane++) {
      const centre = start + lane;
      const reach = load<i32>(laneReaches + 4 * lane);
      const last = min(centre + reach, length - 1);
      for (let at = max(centre - reach, 0); at <= last; at++) {
        if (at != centre) addRow(inputs + load<u32>(line + 4 * at), deltas + lane * rowBytes);
      }
    }
  }
}

@inline function setLane(lane: i32, input: u32, target: u32): void {
  store<u32>(laneInputs + 4 * lane, input);
  store<u32>(laneTargets + 4 * lane, target);
}

/** Moves the targets' and the negatives' rows, and leaves each input's change in `deltas`. */
function step(lanes: i32, rate: f32): void {
  for (let lane = lanes; lane < LANES; lane++) setLane(lane, zeros, sink);
  const bytes = rowBytes;
  const first = samples;
  const end = first + negatives * SAMPLE_BYTES;
  const rates = f32x4.splat(rate);
  for (let sample = first; sample < end; sample += SAMPLE_BYTES) store<u32>(sample, outputs + drawNegative() * bytes, 64);

  const a = load<u32>(laneInputs), b = load<u32>(laneInputs, 4), c = load<u32>(laneInputs, 8), d = load<u32>(laneInputs, 12);
  for (let sample = first; sample < end; sample += SAMPLE_BYTES) {
    const row = load<u32>(sample, 64);
    let sumA = f32x4.splat(0), sumB = sumA, sumC = sumA, sumD = sumA;
    for (let at: u32 = 0; at < bytes; at += 16) {
      const values = v128.load(row + at);
      sumA = addProduct(sumA, values, v128.load(a + at));
      sumB = addProduct(sumB, values, v128.load(b + at));
      sumC = addProduct(sumC, values, v128.load(c + at));
      sumD = addProduct(sumD, values, v128.load(d + at));
    }
    // A lane's own target is no negative for it.
    const isTarget = i32x4.eq(v128.load(laneTargets), i32x4.splat(i32(row)));
    const slopes = v128.andnot(f32x4.neg(f32x4.mul(rates, sigmoid(sumEach<f32>(sumA, sumB, sumC, sumD)))), isTarget);
    v128.store(sample, v128.shuffle<i32>(slopes, slopes, 0, 0, 0, 0));
    v128.store(sample, v128.shuffle<i32>(slopes, slopes, 1, 1, 1, 1), 16);
    v128.store(sample, v128.shuffle<i32>(slopes, slopes, 2, 2, 2, 2), 32);
    v128.store(sample, v128.shuffle<i32>(slopes, slopes, 3, 3, 3, 3), 48);
  }
  const targetSlopes = f32x4.mul(rates, sigmoid(f32x4.neg(targetScores(a, b, c, d))));

  const changes = deltas;
  for (let at: u32 = 0; at < bytes; at += 16) {
    const inA = v128.load(a + at), inB = v128.load(b + at), inC = v128.load(c + at), inD = v128.load(d + at);
    let deltaA = f32x4.splat(0), deltaB = deltaA, deltaC = deltaA, deltaD = deltaA;
    for (let sample = first; sample < end; sample += SAMPLE_BYTES) {
      const cell = load<u32>(sample, 64) + at;
      const values = v128.load(cell);
      let slope = v128.load(sample);
      deltaA = addProduct(deltaA, slope, values);
      let moved = addProduct(values, slope, inA);
      slope = v128.load(sample, 16);
      deltaB = addProduct(deltaB, slope, values);
      moved = addProduct(moved, slope, inB);
      slope = v128.load(sample, 32);
      deltaC = addProduct(deltaC, slope, values);
      moved = addProduct(moved, slope, inC);
      slope = v128.load(sample, 48);
      deltaD = addProduct(deltaD, slope, values);
      v128.store(cell, addProduct(moved, slope, inD));
    }
    v128.store(changes + at, deltaA);
    v128.store(changes + bytes + at, deltaB);
    v128.store(changes + 2 * bytes + at, deltaC);
    v128.store(changes + 3 * bytes + at, deltaD);
  }
  v128.store(first, targetSlopes);
  for (let lane = 0; lane < lanes; lane++) {
    pullTarget(load<u32>(laneInputs + 4 * lane), load<u32>(laneTargets + 4 * lane), changes + lane * bytes, load<f32>(first + 4 * lane));
  }
}

function targetScores(a: u32, b: u32, c: u32, d: u32): v128 {
  const toA = load<u32>(laneTargets), toB = load<u32>(laneTargets, 4), toC = load<u32>(laneTargets, 8), toD = load<u32>(laneTargets, 12);
  let sumA = f32x4.splat(0), sumB = sumA, sumC = sumA, sumD = sumA;
  for (let at: u32 = 0, bytes = rowBytes; at < bytes; at += 16) {
    sumA = addProduct(sumA, v128.load(toA + at), v128.load(a + at));
    sumB = addProduct(sumB, v128.load(toB + at), v128.load(b + at));
    sumC = addProduct(sumC, v128.load(toC + at), v128.load(c + at));
    sumD = addProduct(sumD, v128.load(toD + at), v128.load(d + at));
  }
  return sumEach<f32>(sumA, sumB, sumC, sumD);
}

@inline function pullTarget(input: u32, target: u32, delta: u32, slope: f32): void {
  const slopes = f32x4.splat(slope);
  for (let at: u32 = 0, bytes = rowBytes; at < bytes; at += 16) {
    const values = v128.load(target + at);
    v128.store(delta + at, addProduct(v128.load(delta + at), slopes, values));
    v128.store(target + at, addProduct(values, slopes, v128.load(input + at)));
  }
}

function meanContext(mean: u32, line: u32, first: i32, centre: i32, last: i32): void {
  const share = f32x4.splat(1 / f32(last - first));
  const rows = inputs, bytes = rowBytes;
  let at: u32 = 0;
  for (; at + 64 <= bytes; at += 64) {
    let sumA = f32x4.splat(0), sumB = sumA, sumC = sumA, sumD = sumA;
    for (let other = first; other < last; other++) {
      const cell = rows + at + load<u32>(line + 4 * (other + i32(other >= centre)));
      sumA = f32x4.add(sumA, v128.load(cell));
      sumB = f32x4.add(sumB, v128.load(cell, 16));
      sumC = f32x4.add(sumC, v128.load(cell, 32));
      sumD = f32x4.add(sumD, v128.load(cell, 48));
    }
    v128.store(mean + at, f32x4.mul(sumA, share));
    v128.store(mean + at, f32x4.mul(sumB, share), 16);
    v128.store(mean + at, f32x4.mul(sumC, share), 32);
    v128.store(mean + at, f32x4.mul(sumD, share), 48);
  }
  for (; at < bytes; at += 16) {
    let sum = f32x4.splat(0);
    for (let other = first; other < last; other++) {
      sum = f32x4.add(sum, v128.load(rows + at + load<u32>(line + 4 * (other + i32(other >= centre)))));
    }
    v128.store(mean + at, f32x4.mul(sum, share));
  }
}

@inline function addRow(to: u32, from: u32): void {
  const end = to + rowBytes;
  for (; to + 64 <= end; to += 64, from += 64) {
    v128.store(to, f32x4.add(v128.load(to), v128.load(from)));
    v128.store(to, f32x4.add(v128.load(to, 16), v128.load(from, 16)), 16);
    v128.store(to, f32x4.add(v128.load(to, 32), v128.load(from, 32)), 32);
    v128.store(to, f32x4.add(v128.load(to, 48), v128.load(from, 48)), 48);
  }
  for (; to < end; to += 16, from += 16) v128.store(to, f32x4.add(v128.load(to), v128.load(from)));
}

@inline function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Within 0.002: e^x is the 32nd power of a parabola. */
@inline function sigmoid(scores: v128): v128 {
  const one = f32x4.splat(1);
  const small = f32x4.mul(f32x4.pmin(f32x4.pmax(scores, f32x4.splat(-12)), f32x4.splat(12)), f32x4.splat(-1.0 / 32));
  let power = addProduct(one, small, addProduct(one, small, f32x4.splat(0.5)));
  for (let squaring = 0; squaring < 5; squaring++) power = f32x4.mul(power, power);
  return f32x4.div(one, f32x4.add(one, power));
}

/** Walker's alias method: one look-up in a table as small as the vocabulary. */
@inline function drawNegative(): u32 {
  const word = u32(below(wordCount));
  return select<u32>(word, load<u32>(aliases + word * 8, 4), random() <= load<u32>(aliases + word * 8));
}

@inline function below(limit: u32): i32 {
  return i32((u64(random()) * limit) >> 32);
}

/** The high half of Knuth's linear congruential generator. */
@inline function random(): u32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return u32(state >> 32);
}
