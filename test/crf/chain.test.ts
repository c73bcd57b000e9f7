import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { forwardBackward, legalTransitions, likelihoodLoss, pathScore, perceptronLoss, viterbi } from '../../lib/crf/chain.js';
import { seededRandom } from '../../lib/random.js';

const RUNS = { seed: 7, numRuns: 60 };

// Some steps are forbidden, but never those through tag 0 alone, so that a path exists.
const problems = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 5 }), fc.nat()).map(([tagCount, length, seed]) => {
  const random = seededRandom(seed);
  const needed = [0, tagCount, tagCount * (tagCount + 1)];
  const transitions = Float64Array.from({ length: (tagCount + 1) ** 2 }, (_, step) =>
    (random() < 0.25 && !needed.includes(step) ? -Infinity : 4 * random() - 2));
  return { chain: { tagCount, transitions }, length, emissions: Float64Array.from({ length: length * tagCount }, () => 6 * random() - 3) };
});

const allPaths = (tagCount, length) =>
  (length === 0 ? [[]] : allPaths(tagCount, length - 1).flatMap((path) => Array.from({ length: tagCount }, (_, tag) => [...path, tag])));
const blank = (chain, emissions) => ({ emissions: new Float64Array(emissions.length), transitions: new Float64Array(chain.transitions.length) });

describe('a linear chain', () => {
  it('scores a path by its steps, its edges and its emissions', () => {
    const chain = { tagCount: 2, transitions: Float64Array.of(1, 2, 4, 8, 16, 32, 64, 128, 256) };
    expect(pathScore(chain, Float64Array.of(0.5, 0, 0, 0.25), [0, 1])).toBe(64 + 0.5 + 2 + 0.25 + 32);
  });

  it('finds the best path and the partition that enumeration finds', () => {
    fc.assert(fc.property(problems, ({ chain, emissions, length }) => {
      const scores = allPaths(chain.tagCount, length).map((path) => pathScore(chain, emissions, path));
      expect(pathScore(chain, emissions, viterbi(chain, emissions, length))).toBeCloseTo(Math.max(...scores), 9);
      const partition = scores.reduce((sum, score) => sum + Math.exp(score), 0);
      expect(forwardBackward(chain, emissions, length, blank(chain, emissions))).toBeCloseTo(Math.log(partition), 9);
    }), RUNS);
  });

  it.each([likelihoodLoss, perceptronLoss])('has the gradient of finite differences: %o', (loss) => {
    fc.assert(fc.property(problems, ({ chain, emissions, length }) => {
      const gold = new Array(length).fill(0);
      const gradient = blank(chain, emissions);
      const base = loss(chain, emissions, gold, gradient);
      for (const [scores, slopes] of [[emissions, gradient.emissions], [chain.transitions, gradient.transitions]]) {
        scores.forEach((score, at) => {
          scores[at] = score + 1e-6;
          expect((loss(chain, emissions, gold, blank(chain, emissions)) - base) / 1e-6).toBeCloseTo(slopes[at], 4);
          scores[at] = score;
        });
      }
    }), RUNS);
  });

  it('does not overflow on a long sequence of large scores', () => {
    const chain = { tagCount: 2, transitions: legalTransitions(['a', 'b'], () => true) };
    const emissions = new Float64Array(2 * 5000).fill(900);
    const marginals = blank(chain, emissions);
    expect(forwardBackward(chain, emissions, 5000, marginals)).toBeCloseTo(5000 * (900 + Math.LN2), 3);
    expect(marginals.emissions[4321]).toBeCloseTo(0.5, 9);
  });
});
