import { narrow } from './fixed-point';
import { embedRows } from './rows';

@inline function finish(out: usize, low: v128, high: v128, factors: usize): void {
  v128.store(out, narrow(
    f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(low), v128.load(factors)), v128.load(factors, 32)),
    f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(high), v128.load(factors, 16)), v128.load(factors, 48)),
  ));
}

/**
 * out = x · weights + bias, four rows by eight columns at a time, which fills the vector registers.
 * `weights` has a panel per eight columns: 8 scales and 8 biases as floats, then for each pair of inputs the
 * 8 pairs of 16-bit weights. A column's absolute values sum to under 2^16, so its 32-bit sum cannot overflow.
 */
export function product(out: usize, outStride: usize, x: usize, stride: usize, rows: i32, weights: usize): void {
  for (let row = 0; row < rows; row += 4) {
    let panel = weights;
    for (let column: usize = 0; column < outStride; column += 16) {
      const factors = panel;
      panel += 64;
      let a0 = i32x4.splat(0), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
      let a = x, b = x + stride, c = b + stride, d = c + stride;
      const end = b;
      do {
        const low = v128.load(panel), high = v128.load(panel, 16);
        let pair = v128.load32_splat(a);
        a0 = i32x4.add(a0, i32x4.dot_i16x8_s(pair, low));
        a1 = i32x4.add(a1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(b);
        b0 = i32x4.add(b0, i32x4.dot_i16x8_s(pair, low));
        b1 = i32x4.add(b1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(c);
        c0 = i32x4.add(c0, i32x4.dot_i16x8_s(pair, low));
        c1 = i32x4.add(c1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(d);
        d0 = i32x4.add(d0, i32x4.dot_i16x8_s(pair, low));
        d1 = i32x4.add(d1, i32x4.dot_i16x8_s(pair, high));
        panel += 32;
        a += 4;
        b += 4;
        c += 4;
        d += 4;
      } while (a < end);
      finish(out + column, a0, a1, factors);
      finish(out + column + outStride, b0, b1, factors);
      finish(out + column + 2 * outStride, c0, c1, factors);
      finish(out + column + 3 * outStride, d0, d1, factors);
    }
    x += 4 * stride;
    out += 4 * outStride;
  }
}

/**
 * Adds to each row of `out` the row `ids[row]` of table · weights. The product's first `kept` rows, the commonest, are
 * computed four at a time when first needed, as `ready` records, and stay in `projected`. The rest pass through its next four rows.
 * `widened` has room for four rows of the table in 16 bits.
 */
export function addProjectedRows(
  out: usize, outStride: usize, ids: usize, rows: i32,
  table: usize, width: usize, scale: i16, widened: usize, stride: usize, weights: usize, projected: usize, ready: usize, kept: usize,
): void {
  for (let row = 0; row < rows; row++, out += outStride) {
    const id = load<u32>(ids + row * 4) as usize;
    const block = min(id & ~3, kept);
    if (!load<u8>(ready + (block >> 2))) {
      embedRows(widened, stride, table + (id & ~3) * width, width, scale, 0, 4);
      product(projected + block * outStride, outStride, widened, stride, 4, weights);
      store<u8>(ready + (block >> 2), block < kept);
    }
    const source = projected + (block + (id & 3)) * outStride;
    for (let at: usize = 0; at < outStride; at += 16) {
      v128.store(out + at, i16x8.add_sat_s(v128.load(out + at), v128.load(source + at)));
    }
  }
}
