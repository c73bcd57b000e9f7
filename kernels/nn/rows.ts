import { loadFour, narrow, one, tanh, unit } from './fixed-point';

/** Copies `size` bytes of row `picks[row]` to each row of `out`. Row -1 is zeros, and no `picks` means each row in turn. */
export function copyRows(out: usize, outStride: usize, x: usize, stride: usize, size: usize, picks: usize, rows: i32): void {
  for (let row = 0; row < rows; row++, out += outStride) {
    const pick = picks ? load<i32>(picks + row * 4) : row;
    if (pick < 0) {
      memory.fill(out, 0, size);
      continue;
    }
    const source = x + <usize>pick * stride;
    let at: usize = 0;
    for (; at + 16 <= size; at += 16) v128.store(out + at, v128.load(source + at));
    for (; at < size; at += 2) store<i16>(out + at, load<i16>(source + at));
  }
}

/** Widens rows of an 8-bit table. No `ids` means each row in turn. */
export function embedRows(out: usize, outStride: usize, table: usize, width: usize, scale: i16, ids: usize, rows: i32): void {
  const scales = i16x8.splat(scale);
  for (let row = 0; row < rows; row++, out += outStride) {
    const source = table + <usize>(ids ? load<i32>(ids + row * 4) : row) * width;
    let at: usize = 0;
    for (; at + 8 <= width; at += 8) v128.store(out + at * 2, i16x8.mul(v128.load8x8_s(source + at), scales));
    for (; at < width; at++) store<i16>(out + at * 2, (load<i8>(source + at) as i16) * scale);
  }
}

export function add(out: usize, a: usize, b: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16) v128.store(out + at, i16x8.add_sat_s(v128.load(a + at), v128.load(b + at)));
}

@inline function times(a: usize, b: usize): v128 {
  return f32x4.mul(f32x4.mul(loadFour(a), loadFour(b)), unit());
}

export function multiply(out: usize, a: usize, b: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16) v128.store(out + at, narrow(times(a + at, b + at), times(a + at + 8, b + at + 8)));
}

export function relu(out: usize, x: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16) v128.store(out + at, i16x8.max_s(v128.load(x + at), i16x8.splat(0)));
}

@inline function tanhFour(x: usize): v128 {
  return f32x4.mul(tanh(f32x4.mul(loadFour(x), unit())), one());
}

export function tanhAll(out: usize, x: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16) v128.store(out + at, narrow(tanhFour(x + at), tanhFour(x + at + 8)));
}

export function toFloats(out: usize, x: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 8) v128.store(out + at * 2, f32x4.mul(loadFour(x + at), unit()));
}

/** Each column's maximum over each range of rows (two integers: from, to). An empty range gives zeros. */
export function maxOverRows(out: usize, x: usize, stride: usize, ranges: usize, count: i32): void {
  for (let range = 0; range < count; range++, ranges += 8, out += stride) {
    const from = x + load<usize>(ranges) * stride, to = x + load<usize>(ranges, 4) * stride;
    for (let at: usize = 0; at < stride; at += 16) {
      let best = from < to ? v128.load(from + at) : i16x8.splat(0);
      for (let row = from + stride; row < to; row += stride) best = i16x8.max_s(best, v128.load(row + at));
      v128.store(out + at, best);
    }
  }
}

/** out[i × width + j] = a[i] · b[j] as a float, for `rows` rows of each. Summed in floats, which cannot overflow. */
export function pairProducts(out: usize, width: usize, a: usize, b: usize, stride: usize, rows: usize): void {
  for (let i: usize = 0; i < rows; i++, a += stride, out += width * 4) {
    for (let j: usize = 0, other = b; j < rows; j++, other += stride) {
      let sums = f32x4.splat(0);
      for (let at: usize = 0; at < stride; at += 16) {
        sums = f32x4.add(sums, f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(v128.load(a + at), v128.load(other + at))));
      }
      sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
      store<f32>(out + j * 4, (f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1)) * (1.0 / 262144.0));
    }
  }
}
