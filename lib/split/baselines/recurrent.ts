import { pathScore, type Chain } from '../../crf/chain.js';
import type { Layers } from '../../nn/layers.js';
import { ScoredSequences, type Sequence, type SequenceTaggerConfig } from '../../nn/sequence-tagger.js';
import { wordCount, type WordInputs } from '../../nn/word-inputs.js';
import type { Sentence } from '../../record.js';
import type { Annotator } from '../../stage.js';
import { isolatedSplitter, perGap } from '../isolated.js';

export interface RecurrentSplitterConfig extends SequenceTaggerConfig {
  learner: 'recurrent';
}

/** B for the first word of each side, I for the rest. */
export const BI_CHAIN: Chain = { tagCount: 2, transitions: new Float32Array(9) };
const biTags = (sentence: Sentence, gap: number): number[] => sentence.starts.map((_, word) => (word === 0 || word === gap + 1 ? 0 : 1));

export function biSequence(sentence: Sentence, gap = 0): Sequence {
  return { ...sentence, first: 0, length: wordCount(sentence), kind: 0, tags: biTags(sentence, gap) };
}

/** A gap's score is that of the one tag sequence that splits there. */
export function recurrentSplitter(layers: Layers, config: RecurrentSplitterConfig, inputs: WordInputs): Annotator {
  return isolatedSplitter((questions) => inputs.eachBatch(layers, questions, (batch, words) => {
    const scored = new ScoredSequences(layers, config, BI_CHAIN, batch.map((question) => biSequence(question)), words);
    batch.forEach((question, index) => {
      const emissions = scored.emissionsOf(index);
      question.scores = perGap(question, (gap) => pathScore(scored.chain, emissions, biTags(question, gap)));
    });
  }));
}
