import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clusterWords } from '../../lib/vectors/clusters.js';
import { binarise } from '../../lib/vectors/features.js';
import { similarWords, wordFeatures } from '../../lib/vectors/index.js';
import { randomVectors } from './helpers.js';

const SMALL = { words: ['东', '南', '西', '北'], dim: 2, values: Float32Array.of(3, 0, 1, -2, 2, -4, -1, -3) };

describe('word features', () => {
  it('binarise at the mean of each sign, inclusive', () => {
    expect([...binarise(SMALL)]).toEqual([1, 0, 0, 0, 1, -1, -1, -1]);
  });

  it('rank similar words by cosine, without the word itself', () => {
    expect(similarWords(SMALL, '南', 2)).toEqual([{ word: '西', cosine: expect.closeTo(1, 6) }, { word: '北', cosine: expect.closeTo(Math.SQRT1_2, 6) }]);
    expect(() => similarWords(SMALL, '中')).toThrow(/no vector for "中"/);
  });

  it('find the neighbours that a plain search finds', async () => {
    await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 130 }), fc.constantFrom(3, 8, 50, 301), fc.nat(), async (count, dim, seed) => {
      const vectors = randomVectors(count, dim, seed);
      for (const { word, similar } of await wordFeatures(vectors, { clusters: 3 })) {
        const all = similarWords(vectors, word, count);
        const cosines = similar.map((other) => all.find((near) => near.word === other).cosine);
        expect(new Set(similar).size).toBe(Math.min(5, count - 1));
        cosines.forEach((cosine, rank) => expect(cosine).toBeCloseTo(all[rank].cosine, 3));
      }
    }), { seed: 4, numRuns: 15 });
  });

  it('recover planted clusters', async () => {
    const [centres, vectors] = [randomVectors(25, 10, 1), randomVectors(999, 10, 2)];
    vectors.values = vectors.values.map((noise, at) => 50 * centres.values[at % 250] + 0.2 * noise);
    const clusters = [...(await clusterWords(vectors, 25, 1))];
    expect(clusters.map((cluster) => clusters.indexOf(cluster))).toEqual(clusters.map((_, word) => word % 25));
  });

  it('make no more clusters than there are distinct vectors', async () => {
    expect(new Set(await clusterWords(SMALL, 3000, 1)).size).toBe(4);
    expect([...(await clusterWords({ ...SMALL, values: new Float32Array(8) }, 3, 1))]).toEqual([0, 0, 0, 0]);
  });
});
