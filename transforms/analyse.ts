import { ZhpipeError } from '../lib/errors.js';
import { checkFormatOptions, objectOfRecord, type AnalysedSentence, type FormatOptions } from '../lib/formats/index.js';
import { loadStages } from '../lib/parallel/loaded-stages.js';
import type { TextRecord } from '../lib/record.js';
import type { ModelOptions } from '../lib/stage.js';
import type { StreamOptions } from './paced-transform.js';
import { chosenStages, type StageChoices } from './stage-names.js';

export type AnalyseOptions = StreamOptions & ModelOptions & StageChoices & Pick<FormatOptions, 'offsets'>;

/** A text and its sentences, shaped as in `jsonl`. */
export interface Analysis {
  text: string;
  sentences: AnalysedSentence[];
}

/** Analyses one string, on the calling thread. The first call loads the models, and later ones reuse them. */
export async function analyse(text: string, options: AnalyseOptions = {}): Promise<Analysis> {
  if (typeof text !== 'string')
    throw new ZhpipeError('BAD_INPUT', 'analyse() takes one string. Use readObjects() for objects, or readText() for bytes.');
  checkFormatOptions(options);
  const stages = await loadStages(chosenStages(options), options);
  options.signal?.throwIfAborted();
  const record: TextRecord = { text, place: { fileNumber: 1, line: 1 } };
  stages([record]);
  return objectOfRecord(record, { offsets: options.offsets }) as unknown as Analysis;
}
