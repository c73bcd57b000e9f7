import { createRequire } from 'node:module';

const { studentt } = createRequire(import.meta.url)('jstat') as { studentt: { cdf(t: number, freedom: number): number } };

const [FIRST_PARTITIONS, MOST_PARTITIONS] = [3, 6];

/** The scores of A and of B on one half, after training on the other. */
export type Fold = [a: number, b: number];

export interface Comparison {
  /** Partitions used. Each gives two folds. */
  m: number;
  folds: Fold[];
  t: number;
  /** One-sided: the chance of so large a t if A were no better than B. */
  p: number;
}

export const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** The block-regularised m×2 t-test. */
export function testFolds(folds: Fold[]): Comparison {
  const differences = folds.map(([a, b]) => a - b);
  const mean = meanOf(differences);
  const deviation = Math.sqrt(meanOf(differences.map((difference) => (difference - mean) ** 2)));
  const count = folds.length;
  const t = mean === 0 ? 0 : mean / (Math.sqrt((count + 1) / (count - 1)) * deviation);
  return { m: count / 2, folds, t, p: Number.isFinite(t) ? studentt.cdf(-t, count - 1) : Number(t < 0) };
}

/** Adds partitions, from three to six, until A is significantly better than B. */
export async function sequentialTest(runFold: (partition: number, half: number) => Promise<Fold>, alpha: number): Promise<Comparison> {
  const folds: Fold[] = [];
  for (let partition = 0; ; partition++) {
    folds.push(await runFold(partition, 0), await runFold(partition, 1));
    const result = testFolds(folds);
    if (result.m === MOST_PARTITIONS || (result.m >= FIRST_PARTITIONS && result.p < alpha)) return result;
  }
}
