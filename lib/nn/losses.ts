import type { Scores } from './layers.js';

/** Math.exp for a log probability. Most are negligible in a trained network, and would cost time and make denormal floats. */
export function probabilityOf(logProbability: number): number {
  return logProbability < -14 ? 0 : Math.exp(logProbability);
}

export function logSumExp(values: ArrayLike<number>, from: number, count: number): number {
  const largest = values[from + argMax(values, from, count)];
  let sum = 0;
  for (let index = 0; index < count; index++) sum += probabilityOf(values[from + index] - largest);
  return largest + Math.log(sum);
}

/** Counted from `from`. The first of equals wins. */
export function argMax(values: ArrayLike<number>, from: number, count: number): number {
  let best = 0;
  for (let index = 1; index < count; index++) if (values[from + index] > values[from + best]) best = index;
  return best;
}

/** The cross-entropy of choosing `gold` among `count` scores that begin at `from`. Adds its gradient. */
export function softmaxLoss({ values, gradient }: Omit<Scores, 'stride'>, from: number, count: number, gold: number): number {
  const total = logSumExp(values, from, count);
  for (let index = 0; index < count; index++) gradient[from + index] += probabilityOf(values[from + index] - total);
  gradient[from + gold] -= 1;
  return total - values[from + gold];
}

/** The hinge loss of scores that should be 1 or more at `gold`, and -1 or less elsewhere. Adds its gradient. */
export function hingeLoss({ values, gradient }: Omit<Scores, 'stride'>, from: number, count: number, gold: number): number {
  let loss = 0;
  for (let index = 0; index < count; index++) {
    const sign = index === gold ? 1 : -1;
    const shortfall = 1 - sign * values[from + index];
    if (shortfall <= 0) continue;
    loss += shortfall;
    gradient[from + index] -= sign;
  }
  return loss;
}
