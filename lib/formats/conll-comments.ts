import type { Place, Sentence, Span } from '../record.js';
import { badInput, quoted } from './faults.js';
import { treeOfCodes } from './huffman.js';
import { splitAtSpaces } from './spacing.js';
import { areNested, huffmanCodes, sortSpans } from './trees.js';

// CoNLL-U has no column for spans and binary trees, so they travel as comments. Spans are ranges of word ids: `3-5 8-10`.

const OWN_COMMENT = /^#\s*(?:(coordinations|huffman)\s*=\s*([\d\s-]*|none)|cut\s*=\s*yes)$/;
const NONE = 'none';

export function analysisComments({ cut, coordinations, gapDepths }: Sentence): string {
  let comments = cut ? '# cut = yes\n' : '';
  if (coordinations) comments += `# coordinations = ${coordinations.map((span) => `${span[0] + 1}-${span[1]}`).join(' ') || NONE}\n`;
  if (gapDepths) comments += `# huffman = ${huffmanCodes(gapDepths).join(' ') || NONE}\n`;
  return comments;
}

/** Moves what `analysisComments` wrote into the sentence, and returns the other comments. */
export function restoreAnalyses(sentence: Sentence, comments: readonly string[], place: Place): string[] {
  return comments.filter((comment) => {
    const match = OWN_COMMENT.exec(comment);
    if (!match) return true;
    const [, key, value] = match;
    if (key === undefined) {
      sentence.cut = true;
    } else {
      const items = value === NONE ? [] : splitAtSpaces(value);
      if (key === 'huffman') sentence.gapDepths = treeOfCodes(items, sentence, place);
      else sentence.coordinations = spansOfRanges(items, sentence, place);
    }
    return false;
  });
}

function spansOfRanges(ranges: string[], sentence: Sentence, place: Place): Span[] {
  const spans = sortSpans(ranges.map((range): Span => [parseInt(range) - 1, Number(range.slice(range.indexOf('-') + 1))]));
  if (ranges.every((range) => /^\d+-\d+$/.test(range)) && areNested(spans, sentence.starts.length)) return spans;
  const remedy = 'Mend or delete the comment.';
  throw badInput(`the coordinations ${quoted(ranges.join(' '))} are not nested ranges of this sentence's words. ${remedy}`, place);
}

/** The value of the comment `# key = value`. */
export function commentValue(comments: readonly string[], key: 'text' | 'sent_id'): string | undefined {
  for (const comment of comments) {
    const match = /^#\s*(text|sent_id)\s*= */.exec(comment);
    if (match?.[1] === key) return comment.slice(match[0].length);
  }
  return undefined;
}
