// One method, trained on sentences in memory and scored on others.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { score, type Scores } from '../eval/measures.js';
import { Pack } from '../pack/pack.js';
import { emptySentence, formsOf, type Sentence, type TextRecord } from '../record.js';
import type { ModelOptions, StageName } from '../stage.js';
import { loadStage } from '../stages.js';
import type { Fold } from '../text/fold.js';
import { FileCorpus } from '../train/corpus.js';
import type { TrainingJob } from '../train/job.js';
import { methodFor } from '../train/methods.js';

export interface Contestant {
  method?: string;
  settings: Record<string, unknown>;
}

export function jobOver(sentences: Sentence[], settings: Contestant['settings'], fold: Fold, seed = 1): TrainingJob {
  return {
    settings, seed, fold, dev: [],
    corpus: new FileCorpus([{ file: 'the training sentences', repeat: 1, sentences }], { needs: 'words', select: (lot) => lot }),
    resolve: (file) => resolve(file),
    report() {},
    checkpoint: { load: () => undefined, save() {} },
  };
}

/** Trains one stage of `pack`. */
export async function trainInto(pack: Pack, stage: StageName, contestant: Contestant, sentences: Sentence[], seed?: number): Promise<void> {
  const method = methodFor(stage, contestant.method);
  const job = jobOver(sentences, { ...method.settings, ...contestant.settings }, pack.fold, seed);
  const { part, labels } = await (await method.trainer())(job);
  pack.write(stage, part, { method: method.name, labels });
}

/** Scores one stage of `pack` on `gold`. A word is unseen if `trainedOn` lacks it. */
export async function scoreStage(pack: Pack, stage: StageName, gold: Sentence[], trainedOn: Sentence[], options: ModelOptions = {}): Promise<Scores> {
  const records = gold.map((sentence) => question(stage, sentence));
  (await loadStage(stage, { ...options, model: pack.folder, sentencePerLine: true }))(records);
  const known = new Set(trainedOn.flatMap(formsOf));
  return score(gold, records.flatMap((record) => record.sentences!), { isKnown: (form) => known.has(form) });
}

/** A gold sentence as the stage's input: its text, its words, or its words and tags. */
function question(stage: StageName, { text, starts, ends, xpos, upos }: Sentence): TextRecord {
  const words = { ...emptySentence(text, 0, starts, ends), ...(stage === 'tag' ? {} : { xpos, upos }) };
  return { text, place: { fileNumber: 1, line: 1 }, sentences: stage === 'segment' ? undefined : [words] };
}

export async function withScratchPack<Result>(fold: Fold, work: (pack: Pack) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'zhpipe-trial-'));
  try {
    return await work(Pack.create(folder, fold));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
