// asc: --importMemory
// For each of many points, the candidates with the largest dot products. Rows are i16, padded with zeros to a multiple of
// 16 bytes, and no longer than 2^15, so that no product overflows. Tables are padded to a multiple of four rows.
import { sumEach } from './vectors-parts/lanes';

let points: u32;
let rowBytes: u32;
let keep: i32;
let scores: u32; // [point][keep], best first
let winners: u32; // the same shape
let floors: u32; // for each point, the last of its scores

export function setUp(pointRows: u32, bytesOfRow: u32, keepCount: i32, scoreTable: u32, winnerTable: u32, floorTable: u32): void {
  points = pointRows;
  rowBytes = bytesOfRow;
  keep = keepCount;
  scores = scoreTable;
  winners = winnerTable;
  floors = floorTable;
}

/**
 * Offers the candidates from `first` up to `pastLast` to each point, at their product plus their bias.
 * If the candidates are the points themselves, each pair is multiplied once and offered both ways.
 */
export function search(pointCount: i32, candidates: u32, biases: u32, first: i32, pastLast: i32): void {
  const mutual = candidates == points;
  const bytes = rowBytes;
  const pastLastPoint = mutual ? pastLast : pointCount;
  for (let point = 0; point < pastLastPoint; point += 4) {
    const a = points + point * bytes, b = a + bytes, c = b + bytes, d = c + bytes;
    for (let candidate = mutual ? max(first, point) : first; candidate < pastLast; candidate += 2) {
      const x = candidates + candidate * bytes, y = x + bytes;
      let ax = i32x4.splat(0), bx = ax, cx = ax, dx = ax, ay = ax, by = ax, cy = ax, dy = ax;
      for (let at: u32 = 0; at < bytes; at += 16) {
        const ofX = v128.load(x + at), ofY = v128.load(y + at);
        let values = v128.load(a + at);
        ax = addProducts(ax, values, ofX);
        ay = addProducts(ay, values, ofY);
        values = v128.load(b + at);
        bx = addProducts(bx, values, ofX);
        by = addProducts(by, values, ofY);
        values = v128.load(c + at);
        cx = addProducts(cx, values, ofX);
        cy = addProducts(cy, values, ofY);
        values = v128.load(d + at);
        dx = addProducts(dx, values, ofX);
        dy = addProducts(dy, values, ofY);
      }
      const withX = sumEach<i32>(ax, bx, cx, dx), withY = sumEach<i32>(ay, by, cy, dy);
      consider(point, candidate, withX, biases, mutual);
      if (candidate + 1 < pastLast) consider(point, candidate + 1, withY, biases, mutual);
    }
  }
}

@inline function addProducts(sums: v128, a: v128, b: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(a, b));
}

@inline function consider(point: i32, candidate: i32, products: v128, biases: u32, mutual: bool): void {
  const totals = i32x4.add(products, v128.load32_splat(biases + 4 * candidate));
  let lowest = v128.load(floors + 4 * point);
  if (mutual) lowest = i32x4.min_s(lowest, v128.load32_splat(floors + 4 * candidate));
  if (v128.any_true(i32x4.gt_s(totals, lowest))) offerLanes(point, candidate, totals, mutual);
}

function offerLanes(point: i32, candidate: i32, totals: v128, mutual: bool): void {
  for (let other = point; other < point + 4 && (!mutual || other < candidate); other++) {
    const score = i32x4.extract_lane(totals, 0);
    offer(other, candidate, score);
    if (mutual) offer(candidate, other, score);
    totals = v128.shuffle<i32>(totals, totals, 1, 2, 3, 0);
  }
}

function offer(point: i32, candidate: i32, score: i32): void {
  if (score <= load<i32>(floors + 4 * point)) return;
  const best = u32(4 * point * keep), last = best + 4 * (keep - 1);
  let at = last;
  for (; at > best && load<i32>(scores + at - 4) < score; at -= 4) {
    store<i32>(scores + at, load<i32>(scores + at - 4));
    store<i32>(winners + at, load<i32>(winners + at - 4));
  }
  store<i32>(scores + at, score);
  store<i32>(winners + at, candidate);
  store<i32>(floors + 4 * point, load<i32>(scores + last));
}
