import { ZhpipeError } from '../errors.js';
import { wholeNumber } from './options.js';
import { vectorOf, type WordVectors } from './vector-file.js';

export interface SimilarWord {
  word: string;
  cosine: number;
}

export const DEFAULT_SIMILAR = 10;

export const missingWords = (words: readonly string[]): string =>
  `there is no vector for "${words.join('", "')}". Try another word, or train with a lower --min-count.`;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let product = 0;
  for (let cell = 0; cell < a.length; cell++) product += a[cell] * b[cell];
  return product;
}

export const norm = (vector: ArrayLike<number>): number => Math.sqrt(dot(vector, vector));

/** The words nearest to `word` by cosine, nearest first. */
export function similarWords(vectors: WordVectors, word: string, count = DEFAULT_SIMILAR): SimilarWord[] {
  wholeNumber('the number of words', count, 1);
  const index = vectors.words.indexOf(word);
  if (index < 0) throw new ZhpipeError('BAD_INPUT', missingWords([word]));
  const query = vectorOf(vectors, index);
  const queryNorm = norm(query);
  const all = vectors.words.map((other, row) => {
    const vector = vectorOf(vectors, row);
    return { word: other, cosine: dot(query, vector) / (queryNorm * norm(vector) || 1) };
  });
  all.splice(index, 1);
  const lowest = Float64Array.from(all, ({ cosine }) => cosine).sort().at(-count) ?? -Infinity;
  return all.filter(({ cosine }) => cosine >= lowest).sort((a, b) => b.cosine - a.cosine).slice(0, count);
}
