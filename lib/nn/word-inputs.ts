import type { Part } from '../pack/part.js';
import type { Sentence } from '../record.js';
import type { Fold } from '../text/fold.js';
import { batchesOf } from './engine.js';
import { KeyTable, textKey } from './key-table.js';
import { rangesOf, type Layers, type Lookup, type Ranges } from './layers.js';

/** Values per embedding. 0 leaves an input out. `character` is for a word's first and for its last. */
export interface InputSizes {
  word: number;
  character: number;
  length: number;
  tag: number;
}

/** A part also has the arrays `words` and `characters`: the keys of its vocabularies, commonest first. */
export interface WordInputConfig {
  inputs: InputSizes;
  xpos: string[];
  upos: string[];
}

export interface WordBatch {
  lookups: Lookup[];
  /** Each sentence's rows. */
  ranges: Ranges;
}

const LONGEST = 7;

export const wordCount = (sentence: Sentence): number => sentence.starts.length;
export const wordsIn = (sentences: readonly Sentence[]): number => sentences.reduce((words, sentence) => words + wordCount(sentence), 0);

/** Turns sentences into the table rows that word-level networks read. Row 0 of each table is "unknown". */
export class WordInputs {
  readonly tables: Record<string, { rows: number; columns: number }>;
  readonly words: KeyTable;
  private readonly characters: KeyTable;
  private readonly tagIds: Map<string, number>[];

  constructor({ config: { inputs, xpos, upos }, arrays }: Part<WordInputConfig>, private readonly fold: Fold) {
    this.words = new KeyTable(arrays.words);
    this.characters = new KeyTable(arrays.characters);
    this.tagIds = [xpos, upos].map((tags) => new Map(tags.map((tag, index) => [tag, index + 1])));
    const sizes = {
      word: [arrays.words.length, inputs.word],
      first: [arrays.characters.length, inputs.character],
      last: [arrays.characters.length, inputs.character],
      length: [LONGEST, inputs.length],
      xpos: [xpos.length, inputs.tag],
      upos: [upos.length, inputs.tag],
    };
    this.tables = Object.fromEntries(Object.entries(sizes)
      .filter(([, [known, columns]]) => known > 0 && columns > 0)
      .map(([name, [known, columns]]) => [name, { rows: known + 1, columns }]));
  }

  batch(sentences: Sentence[]): WordBatch {
    const { fold, words, characters, tagIds: [xposIds, uposIds] } = this;
    const ranges = rangesOf(sentences.map(wordCount));
    const column = (): Int32Array => new Int32Array(ranges[ranges.length - 1]);
    const ids = { word: column(), first: column(), last: column(), length: column(), xpos: column(), upos: column() };
    const readsTags = 'xpos' in this.tables || 'upos' in this.tables;
    let row = 0;
    for (const { text, starts, ends, xpos, upos } of sentences) {
      for (let word = 0; word < starts.length; word++, row++) {
        ids.word[row] = words.get(textKey(text, starts[word], ends[word], fold));
        ids.first[row] = characters.get(fold[text.charCodeAt(starts[word])]);
        ids.last[row] = characters.get(fold[text.charCodeAt(ends[word] - 1)]);
        ids.length[row] = Math.min(ends[word] - starts[word], LONGEST);
        if (readsTags && xpos) ids.xpos[row] = xposIds.get(xpos[word]) ?? 0;
        if (readsTags && upos) ids.upos[row] = uposIds.get(upos[word]) ?? 0;
      }
    }
    return { ranges, lookups: Object.keys(this.tables).map((table) => ({ table, ids: ids[table as keyof typeof ids] })) };
  }

  /** Calls `work` on batches of sentences of like length, and frees each batch's matrices. */
  eachBatch<Item extends Sentence>(layers: Layers, sentences: Item[], work: (batch: Item[], inputs: WordBatch) => void): void {
    for (const batch of batchesOf(sentences, wordCount)) layers.scope(() => work(batch, this.batch(batch)));
  }
}
