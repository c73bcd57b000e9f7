import { isUdRelation } from '../formats/labels.js';
import { formsOf, type Sentence } from '../record.js';

/** The tags for punctuation of Peking University, the Penn Chinese Treebank and the Harbin treebanks. */
const MARK_TAGS = new Set(['w', 'PU', 'wp']);

/** Which words are punctuation, by the best evidence that the sentence has: its UD relations, else its tags or its characters. */
export function marksOf(sentence: Sentence): boolean[] {
  const { deprels, upos, xpos } = sentence;
  if (deprels?.every(isUdRelation)) return deprels.map((deprel) => deprel === 'punct');
  return formsOf(sentence).map((form, word) =>
    upos?.[word] === 'PUNCT' || MARK_TAGS.has(xpos?.[word] ?? '') || /^\p{P}+$/u.test(form));
}
