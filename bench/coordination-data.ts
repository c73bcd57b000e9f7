// The data and the training job that the CRF and coordination benchmarks share.
import { join } from 'node:path';
import { readCorpus } from '../lib/formats/corpus.js';
import { deriveStructure } from '../lib/formats/derive.js';
import { seededRandom, shuffle } from '../lib/random.js';
import type { Sentence } from '../lib/record.js';
import type { Fold } from '../lib/text/fold.js';
import type { TrainingJob } from '../lib/train/job.js';

export interface Sets {
  train: Sentence[];
  dev: Sentence[];
  /** Model-labelled Wikipedia sentences that nothing here trains on. They hold ten times the spans of `dev`. */
  heldOut: Sentence[];
}

const HELD_OUT_WORDS = 150_000;

export const wordsIn = (sentences: readonly Sentence[]): number => sentences.reduce((words, { starts }) => words + starts.length, 0);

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

export function jobOver(sentences: Sentence[], settings: Record<string, unknown>, fold: Fold): TrainingJob {
  return {
    settings, fold, seed: 1, dev: [],
    corpus: {
      wordsPerEpoch: wordsIn(sentences),
      async *once() {
        yield sentences;
      },
      async *mixed(seed) {
        for (const random = seededRandom(seed); ;) yield shuffle([...sentences], random);
      },
    },
    resolve: (path) => path,
    report() {},
    checkpoint: { load: () => undefined, save() {} },
  };
}
