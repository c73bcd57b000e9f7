import { seededRandom, type Random } from '../random.js';
import { LONGEST_ROW, ProductSearch } from './search.js';
import { dot, norm } from './similar.js';
import { vectorOf, type WordVectors } from './vector-file.js';

const MOST_ROUNDS = 20;
// A round that moves no more than this share of the words is the last.
const SETTLED = 0.002;

/** Each word's cluster, from 0, by k-means with Euclidean distance. There are no more clusters than distinct vectors. */
export async function clusterWords(vectors: WordVectors, count: number, seed: number): Promise<Int32Array> {
  const { words, dim, values } = vectors;
  const search = new ProductSearch(words.length, dim, 1, Math.min(count, words.length));
  const scale = LONGEST_ROW / (words.reduce((longest, _, word) => Math.max(longest, norm(vectorOf(vectors, word))), 0) || 1);
  for (let word = 0; word < words.length; word++) {
    for (let cell = 0; cell < dim; cell++) search.points[word * search.stride + cell] = Math.round(values[word * dim + cell] * scale);
  }

  const centres = await chooseCentres(search, seededRandom(seed));
  for (let round = 0, moved = Infinity; round < MOST_ROUNDS && moved > SETTLED * words.length; round++) {
    const before = search.winners.slice();
    moveCentres(search, centres);
    search.forget();
    await search.offer(0, centres);
    moved = before.filter((cluster, word) => cluster !== search.winners[word]).length;
  }
  return search.winners.slice();
}

/** The nearest centre c to x is the one with the largest x·c − c·c / 2. */
function setCentre(search: ProductSearch, cluster: number, centre: ArrayLike<number>): void {
  search.candidates.set(centre, cluster * search.stride);
  search.biases[cluster] = -Math.floor(dot(centre, centre) / 2);
}

/** k-means++: each centre is a word, drawn by its squared distance from the centres so far. Returns how many there are. */
async function chooseCentres(search: ProductSearch, random: Random): Promise<number> {
  const { points, scores, stride } = search;
  const pointOf = (word: number): Int16Array => points.subarray(word * stride, (word + 1) * stride);
  const halfSquares = Float64Array.from(scores, (_, word) => Math.ceil(dot(pointOf(word), pointOf(word)) / 2));
  let chosen = Math.floor(random() * scores.length);
  for (let cluster = 0; ; ) {
    setCentre(search, cluster, pointOf(chosen));
    await search.offer(cluster, ++cluster);
    let total = 0;
    for (let word = 0; word < scores.length; word++) total += halfSquares[word] - scores[word];
    if (cluster === search.biases.length || total <= 0) return cluster;
    let rest = Math.floor(random() * total);
    for (chosen = 0; (rest -= halfSquares[chosen] - scores[chosen]) >= 0;) chosen++;
  }
}

function moveCentres(search: ProductSearch, count: number): void {
  const { points, stride } = search;
  const sums = new Float64Array(count * stride);
  const sizes = new Int32Array(count);
  search.winners.forEach((cluster, word) => {
    sizes[cluster]++;
    for (let cell = 0; cell < stride; cell++) sums[cluster * stride + cell] += points[word * stride + cell];
  });
  sizes.forEach((size, cluster) => {
    if (size > 0) setCentre(search, cluster, sums.subarray(cluster * stride, (cluster + 1) * stride).map((sum) => Math.round(sum / size)));
  });
}
