import { statSync } from 'node:fs';
import { ZhpipeError } from '../errors.js';
import type { MeasureName, Scores } from '../eval/measures.js';
import type { Sentence } from '../record.js';
import type { StageName } from '../stage.js';
import { buildFold, type Fold } from '../text/fold.js';
import { FileCorpus, type Source } from '../train/corpus.js';
import { intakeFor } from '../train/intake.js';
import { methodFor } from '../train/methods.js';
import { digest, kept } from './kept.js';
import { FEWEST_ITEMS, halvesOf } from './partitions.js';
import { sequentialTest, type Comparison } from './sequential-test.js';
import { scoreStage, trainInto, withScratchPack, type Contestant } from './trial.js';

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

/** Trains and scores methods on halves of one corpus, and never the same method on the same half twice. */
export class Folds {
  private readonly corpusDigest: string;

  private constructor(private readonly stage: StageName, private readonly sentences: Sentence[], private readonly fold: Fold, private readonly options: FoldOptions) {
    this.corpusDigest = digest(sentences.map(digest));
  }

  static async open(stage: StageName, sources: Source[], options: FoldOptions): Promise<Folds> {
    const fold = await buildFold();
    const sentences = await withScratchPack(fold, async (pack) => new FileCorpus(sources, await intakeFor(stage, pack, 'corpus')).all());
    if (sentences.length < FEWEST_ITEMS) {
      throw new ZhpipeError('BAD_INPUT', `a comparison needs ${FEWEST_ITEMS} sentences or more, and there are ${sentences.length}.`, { position: sources[0] });
    }
    return new Folds(stage, sentences, fold, options);
  }

  /** Whether A is better than B. */
  compare(a: Contestant, b: Contestant, metric: MeasureName, alpha: number): Promise<Comparison> {
    const figure = async (contestant: Contestant, partition: number, half: number): Promise<number> => {
      const { figures } = await this.scores(contestant, partition, half);
      if (!figures[metric]) throw new ZhpipeError('BAD_INPUT', `the corpus has nothing to measure ${metric} on. Choose another --metric.`);
      return figures[metric].f1;
    };
    return sequentialTest(async (partition, half) => [await figure(a, partition, half), await figure(b, partition, half)], alpha);
  }

  /** The scores on one half of a partition, after training on the other. */
  scores(contestant: Contestant, partition: number, half: number): Promise<Scores> {
    const { stage, options: { seed, folder, onTrain } } = this;
    const method = methodFor(stage, contestant.method);
    const settings = Object.entries({ ...method.settings, ...contestant.settings }).sort().map(([name, value]) =>
      [name, value, typeof value === 'string' && statSync(value, { throwIfNoEntry: false })?.mtimeMs]);
    return kept(folder, [this.corpusDigest, stage, method.name, settings, seed, partition, half], () => {
      onTrain?.(method.name, partition, half);
      const halves = halvesOf(this.sentences, partition, seed);
      return withScratchPack(this.fold, async (pack) => {
        await trainInto(pack, stage, contestant, halves[half], seed);
        return scoreStage(pack, stage, halves[1 - half], halves[half]);
      });
    });
  }
}
