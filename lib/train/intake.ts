import { deriveStructure, hasUdTree } from '../formats/derive.js';
import { wordCount } from '../nn/word-inputs.js';
import type { Pack } from '../pack/pack.js';
import type { Sentence } from '../record.js';
import { segmenterOf } from '../segment/segmenter.js';
import { WordFinder } from '../segment/word-finder.js';
import { loadTagger } from '../tag/tagger.js';
import { MAX_SENTENCE_WORDS } from '../text/long-sentences.js';
import type { Intake } from './corpus.js';
import type { TrainedPartName } from './recipe.js';

interface Need {
  needs: string;
  has(sentence: Sentence): boolean;
  /** UD trees can supply it. */
  isDerived?: boolean;
  readsTags?: boolean;
}

const WORDS: Need = { needs: 'words', has: () => true };
const NEEDS: Record<TrainedPartName, Need> = {
  segment: WORDS,
  fast: WORDS,
  tag: { needs: 'tags', has: ({ xpos, upos }) => Boolean(xpos?.some(Boolean) || upos?.some(Boolean)) },
  attach: { needs: 'heads and relations', has: ({ heads, deprels }) => Boolean(heads && deprels?.every(Boolean)), readsTags: true },
  split: { needs: 'a binary tree or a UD tree', has: ({ gapDepths }) => Boolean(gapDepths), isDerived: true, readsTags: true },
  coordinate: { needs: 'braces or a UD tree', has: ({ coordinations }) => Boolean(coordinations), isDerived: true, readsTags: true },
};

/** Which tags a stage that reads them learns from: the corpus's alone, the pack tagger's where those are missing, or always the tagger's. */
export type TagSource = 'corpus' | 'fill' | 'retag';

export async function intakeFor(part: TrainedPartName, pack: Pack, tags: TagSource): Promise<Intake> {
  const { needs, has, isDerived, readsTags } = NEEDS[part];
  // Given words need no model: this only parts paragraphs into the sentences that the stage will meet at run time.
  const findSentences = segmenterOf(new WordFinder(pack, () => {}));
  const tagger = readsTags && tags !== 'corpus' && pack.parts.tag ? await loadTagger(pack, 'wasm') : undefined;
  const { xpos = [], upos = [] } = pack.parts.tag?.labels ?? {};
  const lacksTags = (sentence: Sentence): boolean => (xpos.length > 0 && !sentence.xpos) || (upos.length > 0 && !sentence.upos);

  return {
    needs,
    select(lot) {
      const records = lot.map((sentence) => ({ text: sentence.text, place: { fileNumber: 1, line: 1 }, sentences: [sentence] }));
      findSentences(records);
      const sentences = records.flatMap((record) => record.sentences).filter((sentence) => wordCount(sentence) <= MAX_SENTENCE_WORDS);
      if (isDerived) for (const sentence of sentences) if (hasUdTree(sentence)) deriveStructure(sentence);
      const selected = sentences.filter(has);
      tagger?.(selected.filter(lacksTags));
      return selected;
    },
    finish(lot) {
      if (tags !== 'retag' || !tagger) return;
      for (const sentence of lot) sentence.xpos = sentence.upos = undefined;
      tagger(lot);
    },
  };
}
