import type { Sentence, Span, TextRecord } from '../record.js';
import { missingStage, sentencesFor } from './faults.js';
import { CLOSING_MARKS } from './marks.js';
import { withoutBreaks } from './spacing.js';

export const SPANS_HEADER = 'file\tline\tleft\tspan\tright\tconjuncts\ttags\n';

const CONTEXT_WORDS = 50;
const COORDINATORS = new Set('、 , ， / ／ 和 与 與 及 以及 或 或者 或是 还是 還是 并 並 并且 並且 而 而且 且 跟 同 乃至 甚至'.split(' '));

export function writeSpans(record: TextRecord): string {
  let rows = '';
  for (const sentence of sentencesFor('spans', record)) {
    if (!sentence.coordinations) throw missingStage('spans', 'coordination spans', 'tagCoordination', record);
    const { text, starts, ends } = sentence;
    for (const span of sentence.coordinations) {
      const [first, pastLast] = span;
      const cells = [
        record.place.file ?? 'standard input',
        String(record.place.line),
        text.slice(starts[Math.max(0, first - CONTEXT_WORDS)], starts[first]),
        textOf(sentence, span),
        text.slice(ends[pastLast - 1], ends[Math.min(ends.length, pastLast + CONTEXT_WORDS) - 1]),
        conjunctsOf(sentence, span).map((conjunct) => textOf(sentence, conjunct)).join(' | '),
        (sentence.xpos ?? sentence.upos ?? []).slice(first, pastLast).map((tag) => tag || '_').join(' '),
      ];
      rows += `${cells.map(safeCell).join('\t')}\n`;
    }
  }
  return rows;
}

const textOf = ({ text, starts, ends }: Sentence, [first, pastLast]: Span): string => text.slice(starts[first], ends[pastLast - 1]);

/** The stretches between a span's own coordinators: those that are in no inner span, quotation or bracket. */
function conjunctsOf(sentence: Sentence, span: Span): Span[] {
  const [first, pastLast] = span;
  const inner = sentence.coordinations!.filter((other) => other !== span && other[0] >= first && other[1] <= pastLast);
  const conjuncts: Span[] = [];
  const awaitedMarks: string[] = [];
  let from = first;
  for (let word = first; word < pastLast; word++) {
    const form = textOf(sentence, [word, word + 1]);
    if (CLOSING_MARKS.has(form)) awaitedMarks.push(CLOSING_MARKS.get(form)!);
    else if (form === awaitedMarks.at(-1)) awaitedMarks.pop();
    const isCoordinator = COORDINATORS.has(form) || sentence.upos?.[word] === 'CCONJ' || sentence.deprels?.[word] === 'cc';
    if (!isCoordinator || awaitedMarks.length > 0 || inner.some((other) => other[0] <= word && word < other[1])) continue;
    if (word > from) conjuncts.push([from, word]);
    from = word + 1;
  }
  if (from < pastLast) conjuncts.push([from, pastLast]);
  return conjuncts.length > 1 ? conjuncts : [span];
}

/** A spreadsheet would run a cell that begins like a formula, and read one that begins with a quote on into the next cells. */
function safeCell(text: string): string {
  const cell = withoutBreaks(text);
  return /^\s*[=+\-@＝＋－＠"]/.test(cell) ? `'${cell}` : cell;
}
