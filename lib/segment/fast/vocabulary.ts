import { EMPTY_KEY, extendKey } from '../../nn/key-table.js';
import type { Fold } from '../../text/fold.js';
import { DELIMITER, DIGIT, HAN, kindOf, LETTER, PAUSE } from '../../text/kinds.js';
import { ROOT, Trie } from '../../text/trie.js';
import type { Corpus } from '../../train/job.js';
import { CUT } from '../characters.js';
import { charactersOf, type TrainingCharacters } from '../training-text.js';
import { EDGE, LONGEST_NGRAM } from './model.js';

/** The n-grams that can have weights, as the nodes of a trie. */
export interface Vocabulary {
  trie: Trie;
  /** By node: how often it was a word. */
  wordCounts: Int32Array;
  /** By UTF-16 unit. */
  classes: Uint8Array;
}

const UNITS = 0x10000;
const COUNTER_BITS = 25;
const NUMERALS = '〇零一二三四五六七八九十百千万亿两';
const CLASSES = { edge: 0, mark: 1, symbol: 2, letter: 3, digit: 4, numeral: 5, rare: 6, firstByHabit: 7 };
/** Other Han characters fall in a grid, by how often they begin a word and how often they end one. */
const HABIT_STEPS = [0.2, 0.45, 0.7, 0.9];
const MIN_HABIT_COUNT = 5;

/** One pass over the corpus, for its words of up to five characters and its pairs and triples seen `minCount` times. */
export async function surveyCorpus(corpus: Corpus, fold: Fold, minCount: number): Promise<Vocabulary> {
  const survey = new Survey(minCount);
  for await (const lot of corpus.once()) survey.add(charactersOf(lot, fold));
  return survey.finish();
}

class Survey {
  private readonly trie = new Trie();
  private readonly wordCounts = new Map<number, number>();
  /** Counts by hash alone, so that the many n-grams that stay rare take no memory of their own. */
  private readonly counters = new Uint8Array(2 ** COUNTER_BITS);
  private readonly habits = { seen: new Int32Array(UNITS), begins: new Int32Array(UNITS), ends: new Int32Array(UNITS) };

  constructor(private readonly minCount: number) {}

  add({ codes, gold, bounds }: TrainingCharacters): void {
    const { trie, habits, wordCounts } = this;
    for (let sentence = 0; sentence + 1 < bounds.length; sentence++) {
      const end = bounds[sentence + 1];
      let wordStart = bounds[sentence];
      let before = EDGE;
      this.countNgrams(EDGE, codes[wordStart]);
      for (let index = wordStart; index < end; index++) {
        const code = codes[index];
        const after = index + 1 < end ? codes[index + 1] : EDGE;
        this.countNgrams(code, after);
        this.countNgrams(before, code, after);
        before = code;
        if (habits.seen[code]++ === 0) trie.add(ROOT, code);
        if (index === wordStart) habits.begins[code]++;
        if (index + 1 < end && gold[index + 1] !== CUT) continue;

        habits.ends[code]++;
        if (index > wordStart && index - wordStart < LONGEST_NGRAM) {
          let node = ROOT;
          for (let at = wordStart; at <= index; at++) node = trie.add(node, codes[at]);
          wordCounts.set(node, (wordCounts.get(node) ?? 0) + 1);
        }
        wordStart = index + 1;
      }
    }
  }

  finish(): Vocabulary {
    const wordCounts = new Int32Array(this.trie.size);
    for (const [node, count] of this.wordCounts) wordCounts[node] = count;
    return { trie: this.trie, wordCounts, classes: Uint8Array.from({ length: UNITS }, (_, unit) => this.classOf(unit)) };
  }

  private countNgrams(first: number, second: number, third = 0): void {
    const { trie, counters, minCount } = this;
    const counter = extendKey(extendKey(extendKey(EMPTY_KEY, first), second), third) >>> (32 - COUNTER_BITS);
    if (counters[counter] < minCount && ++counters[counter] < minCount) return;
    const pair = trie.add(trie.add(ROOT, first), second);
    if (third !== 0) trie.add(pair, third);
  }

  private classOf(unit: number): number {
    if (unit === EDGE) return CLASSES.edge;
    const kind = kindOf(unit);
    if (kind === PAUSE || kind === DELIMITER) return CLASSES.mark;
    if (kind === LETTER) return CLASSES.letter;
    if (kind === DIGIT) return CLASSES.digit;
    if (kind !== HAN) return CLASSES.symbol;
    if (NUMERALS.includes(String.fromCharCode(unit))) return CLASSES.numeral;
    const { seen, begins, ends } = this.habits;
    if (seen[unit] < MIN_HABIT_COUNT) return CLASSES.rare;
    const step = (count: number): number => HABIT_STEPS.filter((share) => count > share * seen[unit]).length;
    return CLASSES.firstByHabit + step(begins[unit]) * (HABIT_STEPS.length + 1) + step(ends[unit]);
  }
}
