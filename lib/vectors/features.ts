import { clusterWords } from './clusters.js';
import { formatDecimals } from './decimals.js';
import { wholeNumber } from './options.js';
import { LONGEST_ROW, ProductSearch } from './search.js';
import { norm } from './similar.js';
import { vectorOf, type WordVectors } from './vector-file.js';

export interface FeatureOptions {
  /** The default is 500. */
  clusters?: number;
  seed?: number;
}

/** The coordination paper's four features of one word. */
export interface WordFeatures {
  word: string;
  vector: Float32Array;
  /** 1, -1 or 0 in each dimension. */
  binary: Int8Array;
  cluster: number;
  /** The five nearest words by cosine, nearest first. */
  similar: string[];
}

export const NEIGHBOURS = 5;
export const DEFAULT_CLUSTERS = 500;

export async function wordFeatures(vectors: WordVectors, options: FeatureOptions = {}): Promise<WordFeatures[]> {
  const { words, dim } = vectors;
  const clusterCount = wholeNumber('clusters', options.clusters ?? DEFAULT_CLUSTERS, 1);
  const clusters = await clusterWords(vectors, clusterCount, wholeNumber('seed', options.seed ?? 1, 0));
  const binary = binarise(vectors);
  const neighbours = await nearestNeighbours(vectors);
  return words.map((word, row) => ({
    word,
    vector: vectorOf(vectors, row),
    binary: binary.subarray(row * dim, (row + 1) * dim),
    cluster: clusters[row],
    similar: [...neighbours.subarray(row * NEIGHBOURS, (row + 1) * NEIGHBOURS)].filter((other) => other >= 0).map((other) => words[other]),
  }));
}

/** Lines of tab-separated values, under a header. Spaces part the items within a column. */
export function* featureTable(features: readonly WordFeatures[]): Generator<string> {
  yield 'word\tvector\tbinary\tcluster\tsimilar\n';
  for (const { word, vector, binary, cluster, similar } of features) {
    yield `${word}\t${formatDecimals(vector).toString('latin1')}\t${binary.join(' ')}\t${cluster}\t${similar.join(' ')}\n`;
  }
}

/** [word][dimension]: 1 at or above the mean of the dimension's positive values, -1 at or below that of its negative ones, else 0. */
export function binarise({ dim, values }: WordVectors): Int8Array {
  const [high, low] = [1, -1].map((sign) => {
    const [sums, counts] = [new Float64Array(dim), new Float64Array(dim)];
    for (let at = 0; at < values.length; at++) {
      if (sign * values[at] <= 0) continue;
      sums[at % dim] += values[at];
      counts[at % dim]++;
    }
    // NaN where there are no such values, which nothing reaches.
    return sums.map((sum, cell) => sum / counts[cell]);
  });
  return new Int8Array(values.length).map((_, at) => Number(values[at] >= high[at % dim]) - Number(values[at] <= low[at % dim]));
}

/** [word][NEIGHBOURS]: rows of the nearest words by cosine, or -1 where there are too few words. */
export async function nearestNeighbours(vectors: WordVectors): Promise<Int32Array> {
  const search = new ProductSearch(vectors.words.length, vectors.dim, NEIGHBOURS);
  writeDirections(vectors, LONGEST_ROW, search.points, search.stride);
  await search.offer(0, vectors.words.length);
  return search.winners.slice();
}

/** Writes each vector, scaled to `length` and rounded, as a row of `table`. */
export function writeDirections(vectors: WordVectors, length: number, table: Int8Array | Int16Array, stride: number): void {
  for (let word = 0; word < vectors.words.length; word++) {
    const vector = vectorOf(vectors, word);
    const scale = length / (norm(vector) || 1);
    for (let cell = 0; cell < vector.length; cell++) table[word * stride + cell] = Math.round(vector[cell] * scale);
  }
}
