// The data that the CRF benchmark and the coordination experiments share.
import { join } from 'node:path';
import { readCorpus } from '../lib/formats/corpus.js';
import { deriveStructure } from '../lib/formats/derive.js';
import type { Sentence } from '../lib/record.js';

export interface Sets {
  train: Sentence[];
  dev: Sentence[];
  /** Model-labelled Wikipedia sentences that nothing here trains on. They hold ten times the spans of `dev`. */
  heldOut: Sentence[];
}

const HELD_OUT_WORDS = 150_000;

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function readSets(data: string): Promise<Sets> {
  return {
    train: await readSpans(join(data, 'ud/coarse-train.conllu.gz')),
    dev: await readSpans(join(data, 'ud/coarse-dev.conllu.gz')),
    heldOut: await readSpans(join(data, 'silver/pku-wiki.conllu.gz'), HELD_OUT_WORDS),
  };
}

/** A treebank's first sentences, with spans derived from their trees. */
export async function readSpans(path: string, mostWords = Infinity): Promise<Sentence[]> {
  const sentences: Sentence[] = [];
  let words = 0;
  for await (const lot of readCorpus(path)) {
    for (const sentence of lot) {
      if ((words += sentence.starts.length) > mostWords) return sentences;
      deriveStructure(sentence);
      // UPOS would give only the BiLSTM an input that the paper's corpus lacks.
      sentences.push({ ...sentence, upos: undefined });
    }
  }
  return sentences;
}
