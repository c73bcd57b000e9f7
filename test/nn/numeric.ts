import { expect } from 'vitest';

/** Checks `gradient` against central differences of `loss`, which reads `values`. */
export function expectGradient(values, gradient, loss, { step = 1e-2, tolerance = 2e-3, every = 1 } = {}) {
  const wanted = [...gradient];
  for (let at = 0; at < values.length; at += every) {
    const original = values[at];
    if (!Number.isFinite(original)) continue;
    values[at] = original + step;
    const above = loss();
    values[at] = original - step;
    const below = loss();
    values[at] = original;
    expect(Math.abs((above - below) / (2 * step) - wanted[at]), `entry ${at}`).toBeLessThan(tolerance);
  }
}

export const randomFloats = (length, random, range = 2) => Float32Array.from({ length }, () => (2 * random() - 1) * range);
