// V8 rebuilds a vector literal at each use, and a load is far cheaper, so constants are read from memory.
const CONSTANTS = memory.data<f32>([
  12582912.0, // 1.5 × 2^23: adding it leaves the rounded integer in a float's low bits
  512.0, 0.001953125, 0.5,
  4.6, -4.6, // where tanh is taken as ±1
  63.845976, 7.1589452, 0.060403545, 63.805046, 28.515704, // its numerator, then its denominator, lowest power first
]);

@inline function constant(index: usize): v128 {
  return v128.load32_splat(CONSTANTS + index * 4);
}

@inline export function one(): v128 {
  return constant(1);
}

/** The real value of one fixed-point step. */
@inline export function unit(): v128 {
  return constant(2);
}

/** Four fixed-point values as floats, still 512 times too large. */
@inline export function loadFour(address: usize): v128 {
  return f32x4.convert_i32x4_s(v128.load16x4_s(address));
}

/** Eight floats, rounded and saturated to 16 bits. */
@inline export function narrow(low: v128, high: v128): v128 {
  const magic = constant(0);
  return i16x8.narrow_i32x4_s(i32x4.sub(f32x4.add(low, magic), magic), i32x4.sub(f32x4.add(high, magic), magic));
}

/** A fitted rational function, within 0.0003 of tanh. */
@inline export function tanh(unbounded: v128): v128 {
  const x = f32x4.pmax(f32x4.pmin(unbounded, constant(4)), constant(5));
  const square = f32x4.mul(x, x);
  const above = f32x4.add(f32x4.mul(f32x4.add(f32x4.mul(square, constant(8)), constant(7)), square), constant(6));
  const below = f32x4.add(f32x4.mul(f32x4.add(square, constant(10)), square), constant(9));
  return f32x4.div(f32x4.mul(x, above), below);
}

@inline export function sigmoid(x: v128): v128 {
  const half = constant(3);
  return f32x4.add(f32x4.mul(tanh(f32x4.mul(x, half)), half), half);
}
