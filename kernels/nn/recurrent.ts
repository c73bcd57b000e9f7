import { loadFour, narrow, one, sigmoid, tanh, unit } from './fixed-point';
import { product } from './product';

const RUN_BYTES: usize = 12;

@inline function sum(gates: usize): v128 {
  return f32x4.mul(loadFour(gates), unit());
}

/** Gates are in the order input, forget, candidate, output. Short loops let the processor overlap the divisions. */
function lstmStep(state: usize, cell: usize, gates: usize, stride: usize): void {
  for (let at: usize = 0; at < stride; at += 8) {
    const kept = f32x4.mul(sigmoid(sum(gates + stride + at)), v128.load(cell + at * 2));
    v128.store(cell + at * 2, f32x4.add(kept, f32x4.mul(sigmoid(sum(gates + at)), tanh(sum(gates + 2 * stride + at)))));
  }
  for (let at: usize = 0; at < stride; at += 8) {
    const value = f32x4.mul(f32x4.mul(sigmoid(sum(gates + 3 * stride + at)), one()), tanh(v128.load(cell + at * 2)));
    v128.store64_lane(state + at, narrow(value, value), 0);
  }
}

function elmanStep(state: usize, gates: usize, stride: usize): void {
  for (let at: usize = 0; at < stride; at += 8) {
    const value = f32x4.mul(sigmoid(sum(gates + at)), one());
    v128.store64_lane(state + at, narrow(value, value), 0);
  }
}

/**
 * Runs an LSTM (four gates) or an Elman cell (one) over rows of `inputs`, which are already projected to the gates.
 * A run is three integers: its first input row, its first output row and its length. Runs come longest first,
 * padded with empty ones to a multiple of four, and four advance together. `direction` is 1 or -1.
 * `scratch` has room for 28 × stride bytes.
 */
export function recur(
  out: usize, stride: usize, inputs: usize, gateCount: usize, weights: usize,
  runs: usize, runCount: i32, direction: i32, scratch: usize,
): void {
  const gateStride = gateCount * stride;
  const states = scratch, cells = states + 4 * stride, gates = cells + 8 * stride;
  for (let first = 0; first < runCount; first += 4, runs += 4 * RUN_BYTES) {
    memory.fill(scratch, 0, 28 * stride);
    for (let step = 0; step < load<i32>(runs, 8); step++) {
      if (step > 0) product(gates, gateStride, states, stride, 4, weights);
      for (let lane: usize = 0; lane < 4; lane++) {
        const run = runs + lane * RUN_BYTES;
        if (step >= load<i32>(run, 8)) break;
        const input = inputs + <usize>(load<i32>(run) + step * direction) * gateStride;
        const laneGates = gates + lane * gateStride, state = states + lane * stride;
        for (let at: usize = 0; at < gateStride; at += 16) {
          v128.store(laneGates + at, i16x8.add_sat_s(v128.load(laneGates + at), v128.load(input + at)));
        }
        if (gateCount == 4) lstmStep(state, cells + lane * 2 * stride, laneGates, stride);
        else elmanStep(state, laneGates, stride);
        const target = out + <usize>(load<i32>(run, 4) + step * direction) * stride;
        for (let at: usize = 0; at < stride; at += 16) v128.store(target + at, v128.load(state + at));
      }
    }
  }
}
