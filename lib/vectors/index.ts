// Each function imports its code when it is called, so that importing the package stays cheap.
import type { Word2vecInput } from './corpus.js';
import type { FeatureOptions, WordFeatures } from './features.js';
import type { Word2vecOptions } from './options.js';
import type { WordVectors } from './vector-file.js';

export type { FeatureOptions, Word2vecInput, Word2vecOptions, WordFeatures, WordVectors };
export type { Word2vecProgress } from './options.js';
export { similarWords, type SimilarWord } from './similar.js';
export { readVectors, writeVectors } from './vector-file.js';

/** Trains word vectors. The input is read once, and memory grows with the vocabulary alone. */
export async function word2vec(input: Word2vecInput, options?: Word2vecOptions): Promise<WordVectors> {
  return (await import('./word2vec.js')).word2vec(input, options);
}

/** Each word's vector, binarised vector, k-means cluster and five nearest words. */
export async function wordFeatures(vectors: WordVectors, options?: FeatureOptions): Promise<WordFeatures[]> {
  return (await import('./features.js')).wordFeatures(vectors, options);
}
