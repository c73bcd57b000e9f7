import { EMPTY_KEY, extendKey, KeyTable } from '../../nn/key-table.js';

/** Lengths above this share one feature value. */
export const LONGEST_FEATURE = 6;

/** The keys of the entries, and of their prefixes of two units or more that are not entries themselves. */
export interface DictionaryKeys {
  entries: Int32Array;
  prefixes: Int32Array;
}

/** For each character, the capped length of the longest entry that starts there, holds it strictly inside, and ends there. */
export interface DictionaryFeatures {
  starts: Int32Array;
  inside: Int32Array;
  ends: Int32Array;
}

/** `words` are folded. Those of one unit say nothing that the character does not. */
export function dictionaryKeys(words: Iterable<string>, earlier?: DictionaryKeys): DictionaryKeys {
  const [entries, prefixes] = [new Set(earlier?.entries), new Set(earlier?.prefixes)];
  for (const word of words) {
    let key = extendKey(EMPTY_KEY, word.charCodeAt(0));
    for (let at = 1; at < word.length; at++) (at === word.length - 1 ? entries : prefixes).add((key = extendKey(key, word.charCodeAt(at))));
  }
  return { entries: Int32Array.from(entries), prefixes: Int32Array.from(prefixes).filter((key) => !entries.has(key)) };
}

export class FeatureDictionary {
  private readonly table: KeyTable;
  private readonly entryCount: number;

  constructor({ entries, prefixes }: DictionaryKeys) {
    const keys = new Int32Array(entries.length + prefixes.length);
    keys.set(entries);
    keys.set(prefixes, entries.length);
    this.table = new KeyTable(keys);
    this.entryCount = entries.length;
  }

  /** Raises the features of `codes[from]` up to `codes[to]`, which are in the rows from `row`. `isMissed` hides matches in training. */
  mark(codes: Uint16Array, from: number, to: number, features: DictionaryFeatures, row: number, isMissed?: () => boolean): void {
    const { table, entryCount } = this;
    const { starts, inside, ends } = features;
    const shift = row - from;
    for (let first = from; first < to; first++) {
      let key = extendKey(EMPTY_KEY, codes[first]);
      for (let last = first + 1; last < to; last++) {
        const id = table.get((key = extendKey(key, codes[last])));
        if (id === 0) break;
        if (id > entryCount || isMissed?.()) continue;
        const length = Math.min(last - first + 1, LONGEST_FEATURE);
        if (starts[first + shift] < length) starts[first + shift] = length;
        if (ends[last + shift] < length) ends[last + shift] = length;
        for (let at = first + 1 + shift; at < last + shift; at++) if (inside[at] < length) inside[at] = length;
      }
    }
  }
}
