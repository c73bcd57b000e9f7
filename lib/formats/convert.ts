import type { Sentence, TextRecord } from '../record.js';
import { deriveStructure, hasUdTree } from './derive.js';
import { badInput } from './faults.js';
import type { OutputFormat } from './index.js';
import { isBlank } from './spacing.js';

interface Need {
  what: string;
  isMet(sentence: Sentence): boolean;
  /** Whether a UD tree gives it. */
  isDerivable: boolean;
}

const TREES: Need = { what: 'binary trees or UD trees', isMet: (sentence) => sentence.gapDepths !== undefined, isDerivable: true };
const SPANS: Need = { what: 'spans or UD trees', isMet: (sentence) => sentence.coordinations !== undefined, isDerivable: true };
const TAGS: Need = { what: 'tags', isMet: (sentence) => (sentence.xpos ?? sentence.upos) !== undefined, isDerivable: false };
const NEEDS: Partial<Record<OutputFormat, Need>> = { huffman: TREES, brackets: TREES, braces: SPANS, spans: SPANS, tagged: TAGS };

/** What `zhpipe convert` does in place of the models: derives what `formats` need from UD trees, or refuses the record. */
export function prepareConversion(record: TextRecord, formats: readonly OutputFormat[]): void {
  const remedy = 'Check -f, or run zhpipe without "convert" to have the models add them.';
  const lacks = (format: OutputFormat, what: string): Error =>
    badInput(`${format} output needs ${what}, and this input has none. ${remedy}`, record.place);
  if (!record.sentences && !isBlank(record.text)) throw lacks(formats[0], 'words');
  for (const sentence of (record.sentences ??= [])) {
    for (const format of formats) {
      const need = NEEDS[format];
      if (!need) {
        // These two show whatever there is.
        if ((format === 'jsonl' || format === 'html') && hasUdTree(sentence)) deriveStructure(sentence);
      } else if (!need.isMet(sentence)) {
        if (!need.isDerivable || !sentence.heads) throw lacks(format, need.what);
        deriveStructure(sentence, record.place);
      }
    }
  }
}
