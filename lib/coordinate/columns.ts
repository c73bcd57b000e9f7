import type { Column } from '../crf/features.js';
import { CLOSING_MARKS } from '../formats/marks.js';
import { KeyTable, textKey } from '../nn/key-table.js';
import type { Fold } from '../text/fold.js';
import { COORDINATOR } from './clauses.js';
import type { Stretch } from './layers.js';
import { compareSides, SIDE_COLUMNS, WORD_KINDS, type Side, type Words } from './sides.js';

/** Columns that are looked up by word, in tables made from Cilin and from word vectors. */
export const VECTOR_COLUMNS = ['emb', 'Bi', 'clu', 'sim'] as const;
export const COSINE_COLUMNS = ['Rcos', 'Lcos'];
const SIDE_NAMES = ['R', 'L'].flatMap((side) => SIDE_COLUMNS.map((name) => side + name));
/** Word, tag, length, is-coordinator, first character, last character, and Cilin's code; then the rest. */
export const COLUMN_NAMES = ['W', 'P', 'WL', 'C', 'FC', 'LC', 'SC', ...VECTOR_COLUMNS, ...SIDE_NAMES];

/** Each table has a row for each key of its list, in order. A model holds only the tables that its templates read. */
export type WordTables = {
  cilinKeys?: Int32Array;
  SC?: Int32Array;
  vectorKeys?: Int32Array;
  /** Unit vectors, times VECTOR_SCALE. */
  emb?: Int8Array;
  Bi?: Int8Array;
  clu?: Int32Array;
  sim?: Int32Array;
};
export const VECTOR_SCALE = 127;

const LONGEST_LENGTH = 5;
const KINDS_OF_CHARACTERS: [kind: number, characters: Iterable<string>][] = [
  [WORD_KINDS.de, '的之'], [WORD_KINDS.opening, [...CLOSING_MARKS.keys()]], [WORD_KINDS.closing, [...CLOSING_MARKS.values()]],
];
// In the Peking University, Penn Chinese, Penn English and universal tag sets.
const KINDS_OF_TAGS: [kind: number, tags: RegExp][] = [
  [WORD_KINDS.verb, /^(v|V[VCE]|VERB)$/], [WORD_KINDS.preposition, /^(p|P|IN|ADP)$/], [WORD_KINDS.numeral, /^(m|CD|NUM)$/],
];
const MOST_TAGS_KEPT = 1000;

/** Describes a stretch as the columns that templates read. */
export class StretchColumns {
  readonly columns: Record<string, Column> = {};
  private readonly lookups: { keys: KeyTable; table: Int8Array | Int32Array; column: Column }[] = [];
  private readonly vectorRows: KeyTable;
  private readonly comparesSides: boolean;
  private readonly characterKinds = new Uint8Array(0x10000);
  private readonly tagFacts = new Map<string, { key: number; kind: number }>();
  private words!: Words;
  private sides!: Side[];
  private sideValues!: Int32Array;

  /** `used` names the columns that will be read. */
  constructor(private readonly fold: Fold, private readonly tables: WordTables, used: ReadonlySet<string>) {
    for (const name of COLUMN_NAMES) this.columns[name] = { values: new Int32Array(0), width: 1 };
    this.vectorRows = new KeyTable(tables.vectorKeys ?? []);
    for (const name of ['SC', ...VECTOR_COLUMNS] as const) {
      const [table, column] = [tables[name], this.columns[name]];
      if (!table) continue;
      const keys = name === 'SC' ? tables.cilinKeys! : tables.vectorKeys!;
      column.width = table.length / keys.length | 0;
      if (used.has(name)) this.lookups.push({ keys: name === 'SC' ? new KeyTable(keys) : this.vectorRows, table, column });
    }
    // Gives the amounts a standard deviation of about 1, whatever the dimension.
    this.columns.emb.unit = Math.sqrt(this.columns.emb.width) / VECTOR_SCALE;
    this.comparesSides = SIDE_NAMES.some((name) => used.has(name));
    for (const [kind, characters] of KINDS_OF_CHARACTERS) {
      for (const character of characters) this.characterKinds[fold[character.charCodeAt(0)]] = kind;
    }
    this.allocate(64);
  }

  /** Returns the stretch's length. */
  fill({ sentence: { text, starts, ends, xpos }, roles, first, pastLast }: Stretch): number {
    const length = pastLast - first;
    if (length > this.words.forms.length) this.allocate(2 * length);
    const { words, fold } = this;
    const isCoordinator = this.columns.C.values;
    words.length = length;
    for (let at = 0, word = first; at < length; at++, word++) {
      const tag = this.factsOf(xpos?.[word] ?? '');
      words.roles[at] = roles[word];
      words.forms[at] = textKey(text, starts[word], ends[word], fold);
      words.tags[at] = tag.key;
      words.firstCharacters[at] = fold[text.charCodeAt(starts[word])];
      words.lastCharacters[at] = fold[text.charCodeAt(ends[word] - 1)];
      words.lengths[at] = Math.min(ends[word] - starts[word], LONGEST_LENGTH);
      words.kinds[at] = tag.kind | (words.lengths[at] === 1 ? this.characterKinds[words.firstCharacters[at]] : 0);
      isCoordinator[at] = Number(roles[word] === COORDINATOR);
    }
    for (const { keys, table, column: { values, width } } of this.lookups) {
      for (let at = 0; at < length; at++) {
        const row = keys.get(words.forms[at]) - 1;
        for (let cell = 0; cell < width; cell++) values[at * width + cell] = row < 0 ? 0 : table[row * width + cell];
      }
    }
    if (this.comparesSides) {
      this.sideValues.fill(0);
      compareSides(words, 1, this.sides[0]);
      compareSides(words, -1, this.sides[1]);
    }
    return length;
  }

  private allocate(capacity: number): void {
    const { columns } = this;
    for (const column of Object.values(columns)) column.values = new Int32Array(capacity * column.width);
    // One block, so that one call clears them all.
    this.sideValues = new Int32Array(SIDE_NAMES.length * capacity);
    SIDE_NAMES.forEach((name, index) => (columns[name].values = this.sideValues.subarray(index * capacity, (index + 1) * capacity)));
    this.sides = ['R', 'L'].map((side) => Object.fromEntries(SIDE_COLUMNS.map((name) => [name, columns[side + name].values])) as Side);
    this.words = {
      length: 0, roles: new Int32Array(capacity), kinds: new Int32Array(capacity),
      forms: columns.W.values, tags: columns.P.values, lengths: columns.WL.values,
      firstCharacters: columns.FC.values, lastCharacters: columns.LC.values,
      cosine: (a, b) => this.cosine(a, b),
    };
  }

  private cosine(a: number, b: number): number {
    const { emb } = this.tables;
    if (!emb) return 0;
    const { width } = this.columns.emb;
    const rowA = (this.vectorRows.get(this.words.forms[a]) - 1) * width;
    const rowB = (this.vectorRows.get(this.words.forms[b]) - 1) * width;
    if (rowA < 0 || rowB < 0) return 0;
    let product = 0;
    for (let cell = 0; cell < width; cell++) product += emb[rowA + cell] * emb[rowB + cell];
    return product / VECTOR_SCALE ** 2;
  }

  private factsOf(tag: string): { key: number; kind: number } {
    let facts = this.tagFacts.get(tag);
    if (!facts) {
      // Input may bring any number of tags of its own.
      if (this.tagFacts.size >= MOST_TAGS_KEPT) this.tagFacts.clear();
      const key = [...tag].reduce((hash, character) => Math.imul(hash, 131) + character.charCodeAt(0) | 0, 1);
      this.tagFacts.set(tag, (facts = { key, kind: KINDS_OF_TAGS.find(([, tags]) => tags.test(tag))?.[0] ?? 0 }));
    }
    return facts;
  }
}
