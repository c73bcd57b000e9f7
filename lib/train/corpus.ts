import { ZhpipeError } from '../errors.js';
import { readCorpus } from '../formats/corpus.js';
import { wordCount, wordsIn } from '../nn/word-inputs.js';
import { seededRandom, shuffle } from '../random.js';
import type { Sentence } from '../record.js';
import type { Corpus } from './job.js';

export interface Source {
  file: string;
  format?: string;
  encoding?: string;
  /** How often it is read in one epoch. Fractions are allowed. */
  repeat: number;
  /** The same for the last part of a run. */
  finalRepeat?: number;
  /** Sentences in memory, to be read in place of the file. */
  sentences?: Sentence[];
}

/** How a stage takes its sentences. */
export interface Intake {
  /** What a sentence must have, for messages. */
  needs: string;
  /** The sentences that the stage can learn from, with whatever can be derived for them. */
  select(lot: Sentence[]): Sentence[];
  /** Costly work that counting can do without. */
  finish?(lot: Sentence[]): void;
}

// Shuffling happens within a pool, so memory does not grow with the corpus.
const POOL_WORDS = 100_000;
const FINAL_SHARE = 0.1;

export class FileCorpus implements Corpus {
  private readonly sizes = new Map<Source, number>();

  constructor(private readonly sources: Source[], private readonly intake: Intake) {}

  get wordsPerEpoch(): number {
    return this.sources.reduce((words, source) => words + source.repeat * (this.sizes.get(source) ?? 0), 0);
  }

  async *once(): AsyncGenerator<Sentence[]> {
    for (const source of this.sources) yield* this.read(source);
  }

  async measure(): Promise<void> {
    if (this.sizes.size < this.sources.length) for await (const lot of this.once()) void lot;
  }

  async *mixed(seed: number, runWords = Infinity): AsyncGenerator<Sentence[]> {
    await this.measure();
    const random = seededRandom(seed);
    const streams = this.sources.map((source) => ({ source, lots: this.endless(source), waiting: [] as Sentence[], owed: 0 }));
    try {
      for (let words = 0; ;) {
        const isFinal = words >= (1 - FINAL_SHARE) * runWords;
        const weights = this.sources.map((source) => this.sizes.get(source)! * ((isFinal ? source.finalRepeat : undefined) ?? source.repeat));
        const total = weights.reduce((sum, weight) => sum + weight);
        const pool: Sentence[] = [];
        for (const [index, stream] of streams.entries()) {
          stream.owed += weights[index] * Math.min(1, POOL_WORDS / total);
          while (stream.owed > 0) {
            if (stream.waiting.length === 0) stream.waiting = (await stream.lots.next()).value!.toReversed();
            pool.push(stream.waiting.pop()!);
            stream.owed -= wordCount(pool[pool.length - 1]);
          }
        }
        words += wordsIn(pool);
        this.intake.finish?.(pool);
        yield shuffle(pool, random);
      }
    } finally {
      await Promise.all(streams.map(({ lots }) => lots.return()));
    }
  }

  /** Every sentence, in memory: for a development set. */
  async all(): Promise<Sentence[]> {
    const sentences: Sentence[] = [];
    for await (const lot of this.once()) for (const sentence of lot) sentences.push(sentence);
    this.intake.finish?.(sentences);
    return sentences;
  }

  private async *endless(source: Source): AsyncGenerator<Sentence[], void> {
    for (;;) yield* this.read(source);
  }

  private async *read(source: Source): AsyncGenerator<Sentence[]> {
    let words = 0;
    for await (const lot of source.sentences ? [source.sentences] : readCorpus(source.file, source)) {
      const selected = this.intake.select(lot);
      words += wordsIn(selected);
      if (selected.length > 0) yield selected;
    }
    if (words === 0) {
      const reason = `no sentence has ${this.intake.needs}. Give an annotated file, and name its format if its extension does not.`;
      throw new ZhpipeError('BAD_INPUT', reason, { position: { file: source.file } });
    }
    this.sizes.set(source, words);
  }
}
