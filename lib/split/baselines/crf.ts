import { legalTransitions } from '../../crf/chain.js';
import { FeatureExtractor, type Features } from '../../crf/features.js';
import { CrfModel, type CrfWeights, type Decoder } from '../../crf/model.js';
import { parseTemplates } from '../../crf/templates.js';
import { textKey } from '../../nn/key-table.js';
import type { Part } from '../../pack/part.js';
import type { Sentence } from '../../record.js';
import type { Annotator } from '../../stage.js';
import type { Fold } from '../../text/fold.js';
import { isolatedSplitter, perGap } from '../isolated.js';

export interface CrfSplitterConfig {
  learner: 'crf';
  scheme: keyof typeof SCHEMES;
  templates: string[];
}

interface SplitScheme {
  legal: Float32Array;
  /** The tag of the word `offset` places after the last word of the left side. */
  tagAt(offset: number): number;
}

/** `steps` lists the legal ones, with `_` for an end of the sequence. They allow exactly one split. */
const legal = (tags: string, steps: string): Float32Array => legalTransitions([...tags], (from = '_', to = '_') => steps.split(' ').includes(from + to));

export const SCHEMES = {
  lr: { legal: legal('LR', '_L LL LR RR R_'), tagAt: (offset) => Number(offset > 0) },
  // B and E stand on either side of the split. The other words are o before it and O after it.
  beo: { legal: legal('oBEO', '_o _B oo oB BE EO OO E_ O_'), tagAt: (offset) => 1 + Math.max(-1, Math.min(2, offset)) },
} satisfies Record<string, SplitScheme>;

export const WORD_COLUMN = ['W'];

export function wordFeatures(templates: string[], fold: Fold): (sentence: Sentence) => Features {
  const column = { values: new Int32Array(0), width: 1 };
  const extractor = new FeatureExtractor(parseTemplates(templates.join(';'), WORD_COLUMN), { W: column });
  return ({ text, starts, ends }) => {
    column.values = Int32Array.from(starts, (start, word) => textKey(text, start, ends[word], fold));
    return extractor.extract(starts.length);
  };
}

export function decodingSplitter({ scheme, templates }: CrfSplitterConfig, decoder: Decoder, fold: Fold): Annotator {
  const featuresOf = wordFeatures(templates, fold);
  return isolatedSplitter((questions) => questions.forEach((question) => {
    const chosen = decoder.decode(featuresOf(question)).lastIndexOf(SCHEMES[scheme].tagAt(0));
    // Where a coordination forbids that gap, the nearest one wins.
    question.scores = perGap(question, (gap) => -Math.abs(gap - chosen));
  }));
}

export function crfSplitter(config: CrfSplitterConfig, arrays: Part['arrays'], fold: Fold): Annotator {
  return decodingSplitter(config, new CrfModel(arrays as CrfWeights), fold);
}
