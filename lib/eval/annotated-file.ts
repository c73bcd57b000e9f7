import { badInput } from '../formats/faults.js';
import { readAnnotated, type CorpusOptions } from '../formats/corpus.js';
import { deriveStructure, hasUdTree } from '../formats/derive.js';
import type { InputFormat } from '../formats/index.js';
import { inputName } from '../io/input.js';
import type { Sentence, TextRecord } from '../record.js';

export interface AnnotatedFile {
  format: InputFormat;
  /** Those that have words. */
  records: TextRecord[];
  sentences: Sentence[];
}

/** A whole file, with binary trees and spans derived wherever it has a UD tree and lacks them. */
export async function readAnnotatedFile(path: string, options: CorpusOptions): Promise<AnnotatedFile> {
  const lots = [];
  for await (const lot of readAnnotated(path, options)) lots.push(lot);
  const records = lots.flatMap((lot) => lot.records).filter((record) => record.sentences!.length > 0);
  if (records.length === 0) {
    throw badInput('there is no sentence here to score. Give a file with annotated text.', { file: inputName(path) });
  }
  const sentences = records.flatMap((record) => record.sentences!);
  for (const sentence of sentences) if (hasUdTree(sentence)) deriveStructure(sentence);
  return { format: lots[0].format, records, sentences };
}
