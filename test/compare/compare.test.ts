import { expect, test } from 'vitest';
import { halvesOf } from '../../lib/compare/partitions.js';
import { sequentialTest, testFolds } from '../../lib/compare/sequential-test.js';
import { seededRandom } from '../../lib/random.js';
import { fixture, scratch } from '../command.js';

const PARTITIONS = [0, 1, 2, 3, 4, 5, 6];
const items = Array.from({ length: 64 }, (_, index) => index);

test('the first halves of any two partitions share a quarter of the data', () => {
  const partitions = PARTITIONS.map((index) => halvesOf(items, index, 5));
  for (const [first, second] of partitions) {
    expect([first.length, new Set([...first, ...second]).size]).toEqual([32, 64]);
    for (const [other] of partitions) expect(first.filter((item) => other.includes(item)).length).toBe(other === first ? 32 : 16);
  }
});

test('t and p follow the formula', () => {
  // The differences have mean 2 and variance 2/3, so t = 2 / √(7/5 × 2/3), with five degrees of freedom.
  const { m, t, p } = testFolds([[1, 0], [2, 0], [3, 0], [4, 3], [4, 2], [4, 1]]);
  expect([m, t.toFixed(4), p.toFixed(4)]).toEqual([3, '2.0702', '0.0466']);
  expect(testFolds(Array(6).fill([5, 5]))).toMatchObject({ t: 0, p: expect.closeTo(0.5, 6) });
  expect(testFolds(Array(6).fill([6, 5])).p).toBe(0);
});

/** How often A is called better. A fold's difference is the mean of its test items' own, plus its training's chance, of like size. */
async function rateOfFindings(advantage, alpha) {
  const random = seededRandom(11);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const partitions = PARTITIONS.map((index) => halvesOf(items, index, 1));
  const trials = 4000;
  let findings = 0;
  for (let trial = 0; trial < trials; trial++) {
    const effects = items.map(normal);
    const { p } = await sequentialTest(async (partition, half) => {
      const tested = partitions[partition][1 - half];
      return [advantage + tested.reduce((sum, item) => sum + effects[item], 0) / Math.sqrt(tested.length) + normal(), 0];
    }, alpha);
    if (p < alpha) findings++;
  }
  return findings / trials;
}

test.each([0.01, 0.05, 0.1])('equal methods are called different no more often than %f', async (alpha) => {
  expect(await rateOfFindings(0, alpha)).toBeLessThanOrEqual(alpha);
});

test('a real difference is found', async () => {
  expect(await rateOfFindings(4, 0.05)).toBeGreaterThan(0.9);
});

test('zhpipe compare prints its folds, and trains no method twice', () => {
  const { zhpipe } = scratch({ 'bank.conllu': fixture('treebank.conllu'), 'narrow.json': '{"method": "crf-lr", "settings": {"window": 0}}' });
  const first = zhpipe('compare split crf-beo narrow.json --train bank.conllu --folds kept --json');
  const result = JSON.parse(first.stdout);
  expect(result).toEqual(testFolds(result.folds));
  expect(first.stderr.match(/training crf-/g)).toHaveLength(4 * result.m);

  const again = zhpipe('compare split crf-beo narrow.json --train bank.conllu --folds kept');
  expect(again.stderr).not.toContain('training crf-');
  expect(again.stdout).toContain(`m = ${result.m}, t = ${result.t.toFixed(3)}`);
  expect(zhpipe('compare split crf-beo crf-lr --train bank.conllu --metric las').stderr).toContain('Choose from: brackets, exactTrees');
});
