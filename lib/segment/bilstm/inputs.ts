import { KeyTable } from '../../nn/key-table.js';
import { rangesOf, type Lookup, type Ranges } from '../../nn/layers.js';
import type { Part } from '../../pack/part.js';
import { FeatureDictionary, LONGEST_FEATURE, type DictionaryKeys } from './dictionary.js';

/** Values per embedding. 0 leaves a feature out. */
export interface FeatureSizes {
  unigram: number;
  bigram: number;
  class: number;
  dictionary: number;
}

/** The characters `from` up to `to` of a batch, which the network reads as one sequence. */
export interface Piece {
  from: number;
  to: number;
}

const CLASSES = [/\p{Nd}|[〇一二三四五六七八九十百千万亿零两]/u, /[\p{Lu}\p{Ll}]/u, /[\p{P}\p{S}]/u, /[^]/];
const classes = new Uint8Array(0x10000);

/** From 1: digit, letter, mark, other. */
function classOf(code: number): number {
  return (classes[code] ||= 1 + CLASSES.findIndex((pattern) => pattern.test(String.fromCharCode(code))));
}

/** The character at `at` with the next one, or with 0 at the end of the sequence. */
export function bigramKey(codes: Uint16Array, at: number, to: number): number {
  return (codes[at] << 16) | (at + 1 < to ? codes[at + 1] : 0);
}

/** Turns characters into the table rows that the segmenter reads. */
export class CharacterInputs {
  readonly tables: Record<string, { rows: number; columns: number }>;
  private readonly unigrams: KeyTable;
  private readonly bigrams: KeyTable;
  private readonly dictionaries: FeatureDictionary[];

  constructor({ config: { sizes }, arrays }: Part<{ sizes: FeatureSizes }>, lexicon?: DictionaryKeys) {
    this.unigrams = new KeyTable(arrays.unigrams);
    this.bigrams = new KeyTable(arrays.bigrams);
    const own = { entries: arrays.entries as Int32Array, prefixes: arrays.prefixes as Int32Array };
    this.dictionaries = (lexicon ? [own, lexicon] : [own]).map((keys) => new FeatureDictionary(keys));
    const lengths = { rows: LONGEST_FEATURE + 1, columns: sizes.dictionary };
    this.tables = Object.fromEntries(Object.entries({
      unigram: { rows: arrays.unigrams.length + 1, columns: sizes.unigram },
      bigram: { rows: arrays.bigrams.length + 1, columns: sizes.bigram },
      class: { rows: CLASSES.length + 1, columns: sizes.class },
      starts: lengths, inside: lengths, ends: lengths,
    }).filter(([, { columns }]) => columns > 0));
  }

  batch(codes: Uint16Array, pieces: Piece[], isMissed?: () => boolean): { lookups: Lookup[]; ranges: Ranges } {
    const ranges = rangesOf(pieces.map(({ from, to }) => to - from));
    const column = (): Int32Array => new Int32Array(ranges[ranges.length - 1]);
    const ids = { unigram: column(), bigram: column(), class: column(), starts: column(), inside: column(), ends: column() };
    let row = 0;
    for (const { from, to } of pieces) {
      for (const dictionary of this.dictionaries) dictionary.mark(codes, from, to, ids, row, isMissed);
      for (let at = from; at < to; at++, row++) {
        ids.unigram[row] = this.unigrams.get(codes[at]);
        ids.bigram[row] = this.bigrams.get(bigramKey(codes, at, to));
        ids.class[row] = classOf(codes[at]);
      }
    }
    return { ranges, lookups: Object.keys(this.tables).map((table) => ({ table, ids: ids[table as keyof typeof ids] })) };
  }
}
