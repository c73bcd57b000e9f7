import type { TypeCounter } from './type-counter.js';

// As kernels/vectors-train.ts reads them.
const LINE_END = -1;
const DROPPED = -2;
const CERTAIN = 2 ** 32 - 1;
const NEGATIVE_EXPONENT = 0.75;

/** The words that get vectors, commonest first. */
export interface Vocabulary {
  words: string[];
  counts: number[];
  /** Each word's number in the spool. */
  types: number[];
}

export function chooseVocabulary(counter: TypeCounter, minCount: number, isKept: (word: string) => boolean): Vocabulary {
  const entries: { word: string; count: number; type: number }[] = [];
  for (let type = 1; type < counter.size; type++) {
    const count = counter.counts[type];
    if (count >= minCount) entries.push({ word: counter.word(type), count, type });
  }
  const kept = entries.filter(({ word }) => isKept(word)).sort((a, b) => b.count - a.count);
  return { words: kept.map(({ word }) => word), counts: kept.map(({ count }) => count), types: kept.map(({ type }) => type) };
}

/** For each number in the spool: its word, and the chance that an occurrence survives word2vec's subsampling. */
export function fillTypeTable(table: Uint32Array, { counts, types }: Vocabulary, sample: number): void {
  table.fill(DROPPED);
  table[0] = LINE_END;
  // As in gensim, a `sample` of 1 or more is a count.
  const threshold = sample >= 1 ? (sample * (3 + Math.sqrt(5))) / 2 : sample * sum(counts);
  types.forEach((type, word) => {
    const share = threshold / counts[word];
    table[2 * type] = word;
    table[2 * type + 1] = CERTAIN * (sample === 0 ? 1 : Math.min(1, Math.sqrt(share) + share));
  });
}

/** For each word: the chance that a uniform draw of it stands, and the word that else takes its place. */
export function fillAliasTable(table: Uint32Array, counts: readonly number[]): void {
  const weights = counts.map((count) => count ** NEGATIVE_EXPONENT);
  const mean = sum(weights) / weights.length;
  const light: number[] = [];
  const heavy: number[] = [];
  weights.forEach((weight, word) => (weight < mean ? light : heavy).push(word));
  while (light.length > 0 && heavy.length > 0) {
    const [word, alias] = [light.pop()!, heavy.pop()!];
    table[2 * word] = (CERTAIN * weights[word]) / mean;
    table[2 * word + 1] = alias;
    weights[alias] -= mean - weights[word];
    (weights[alias] < mean ? light : heavy).push(alias);
  }
  for (const word of [...light, ...heavy]) table[2 * word] = CERTAIN;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
