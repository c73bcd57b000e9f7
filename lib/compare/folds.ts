import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ZhpipeError } from '../errors.js';
import { score, type Figures, type MeasureName } from '../eval/measures.js';
import { packageVersion } from '../io/version.js';
import { Pack, replaceFile } from '../pack/pack.js';
import { emptySentence, type Sentence, type TextRecord } from '../record.js';
import type { StageName } from '../stage.js';
import { loadStage } from '../stages.js';
import { buildFold, type Fold } from '../text/fold.js';
import { FileCorpus, type Source } from '../train/corpus.js';
import { intakeFor } from '../train/intake.js';
import { methodFor } from '../train/methods.js';
import { FEWEST_ITEMS, halvesOf } from './partitions.js';

export interface Contestant {
  method?: string;
  settings: Record<string, unknown>;
}

export interface FoldOptions {
  seed: number;
  /** Where finished folds are kept. */
  folder: string;
  onTrain?(method: string, partition: number, half: number): void;
}

/** Each stage's measures, the default first. */
export const METRICS: Record<StageName, MeasureName[]> = {
  segment: ['words'],
  tag: ['xpos', 'upos'],
  coordinate: ['spans', 'spansInClause'],
  split: ['brackets', 'exactTrees'],
  attach: ['las', 'uas', 'lasNoPunct', 'uasNoPunct'],
};

const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Trains and scores methods on halves of one corpus, and never the same method on the same half twice. */
export class Folds {
  private readonly corpusDigest: string;

  private constructor(private readonly stage: StageName, private readonly sentences: Sentence[], private readonly fold: Fold, private readonly options: FoldOptions) {
    this.corpusDigest = digest([packageVersion(), sentences.map(digest)]);
  }

  static async open(stage: StageName, sources: Source[], options: FoldOptions): Promise<Folds> {
    const fold = await buildFold();
    const sentences = await withScratchPack(fold, async (pack) => new FileCorpus(sources, await intakeFor(stage, pack, 'corpus')).all());
    if (sentences.length < FEWEST_ITEMS) {
      throw new ZhpipeError('BAD_INPUT', `a comparison needs ${FEWEST_ITEMS} sentences or more, and there are ${sentences.length}.`, { position: sources[0] });
    }
    return new Folds(stage, sentences, fold, options);
  }

  /** The figures on one half of a partition, after training on the other. */
  async figures(contestant: Contestant, partition: number, half: number): Promise<Figures> {
    const { stage, fold, options: { seed, folder, onTrain } } = this;
    const method = methodFor(stage, contestant.method);
    const settings = { ...method.settings, ...contestant.settings };
    const named = Object.entries(settings).sort().map(([name, value]) =>
      [name, value, typeof value === 'string' && statSync(value, { throwIfNoEntry: false })?.mtimeMs]);
    const path = join(folder, `${digest([this.corpusDigest, stage, method.name, named, seed, partition, half])}.json`);
    if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as Figures;

    onTrain?.(method.name, partition, half);
    const halves = halvesOf(this.sentences, partition, seed);
    const figures = await withScratchPack(fold, async (pack) => {
      const { part, labels } = await (await method.trainer())({
        settings, seed, fold, dev: [],
        corpus: new FileCorpus([{ file: 'one half', repeat: 1, sentences: halves[half] }], { needs: 'words', select: (lot) => lot }),
        resolve: (file) => resolve(file),
        report() {},
        checkpoint: { load: () => undefined, save() {} },
      });
      pack.write(stage, part, { method: method.name, labels });
      const records = halves[1 - half].map((sentence) => question(stage, sentence));
      (await loadStage(stage, { model: pack.folder, sentencePerLine: true }))(records);
      return score(halves[1 - half], records.flatMap((record) => record.sentences!)).figures;
    });
    mkdirSync(folder, { recursive: true });
    replaceFile(path, JSON.stringify(figures));
    return figures;
  }
}

/** A gold sentence as the stage's input: its text, its words, or its words and tags. */
function question(stage: StageName, { text, starts, ends, xpos, upos }: Sentence): TextRecord {
  const words = { ...emptySentence(text, 0, starts, ends), ...(stage === 'tag' ? {} : { xpos, upos }) };
  return { text, place: { fileNumber: 1, line: 1 }, sentences: stage === 'segment' ? undefined : [words] };
}

async function withScratchPack<Result>(fold: Fold, work: (pack: Pack) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'zhpipe-fold-'));
  try {
    return await work(Pack.create(folder, fold));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
