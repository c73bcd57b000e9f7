import { formsOf, type Sentence, type Span } from '../../record.js';
import { constituentsOf, countEdges } from '../trees.js';
import { svgText, textWidth } from './markup.js';

// Sizes in pixels. The two fonts' are those of the page's style sheet.
const WORD_FONT = 18;
const LABEL_FONT = 11;
const LABEL_HEIGHT = 15;
const MIN_COLUMN_WIDTH = 36;
const COLUMN_GAP = 14;
const ARC_CORNERS = 28;
const SPAN_INSET = 4;
const ARC_STEP = 19;
const TREE_STEP = 21;
const MAX_CODE_DIGITS = 6;

/** A word's place along the row. */
interface Column {
  left: number;
  middle: number;
  right: number;
}

/** One SVG: arcs above the words, spans behind them, and the binary tree below. y is 0 at the top of the words. */
export function drawSentence(sentence: Sentence, codes?: string[]): string {
  const forms = formsOf(sentence);
  const tagRows = [sentence.xpos, sentence.upos].filter((tags) => tags !== undefined);
  const columns = layOut(sentence, forms, tagRows);
  const rowHeight = 28 + 14 * tagRows.length;

  let words = '';
  columns.forEach(({ middle }, word) => {
    words += svgText(forms[word], middle, 20, 'word');
    tagRows.forEach((tags, row) => (words += svgText(tags[word], middle, 36 + 14 * row, 'tag')));
  });
  const spans = drawSpans(sentence.coordinations ?? [], columns, rowHeight);
  const arcs = sentence.heads
    ? drawArcs(sentence.heads, sentence.deprels, columns, -spans.margin - 2)
    : { svg: '', top: -spans.margin };
  const treeTop = rowHeight + spans.margin + 2;
  const tree = sentence.gapDepths && codes ? drawTree(sentence.gapDepths, codes, columns, treeTop) : { svg: '', bottom: treeTop };

  const width = columns[columns.length - 1].right + spans.margin + COLUMN_GAP;
  const height = tree.bottom - arcs.top + 8;
  const drawing = spans.svg + words + arcs.svg + tree.svg;
  return `<svg width="${width}" height="${height}" viewBox="0 ${arcs.top - 4} ${width} ${height}">${drawing}</svg>`;
}

/** Each column fits its word and tags. Between columns there is room for span edges and for a short arc's label. */
function layOut({ coordinations = [], heads, deprels }: Sentence, forms: string[], tagRows: string[][]): Column[] {
  const { opening, closing } = countEdges(coordinations, forms.length);
  const arcWidth = (word: number, head: number): number =>
    heads?.[word] === head + 1 ? textWidth(deprels?.[word] ?? '', LABEL_FONT) + ARC_CORNERS : 0;
  let x = COLUMN_GAP / 2;
  let middle = 0;
  return forms.map((form, word) => {
    const tagWidths = tagRows.map((tags) => textWidth(tags[word], LABEL_FONT));
    const half = Math.ceil(Math.max(MIN_COLUMN_WIDTH, textWidth(form, WORD_FONT), ...tagWidths) / 2);
    const forArc = word > 0 ? middle + Math.max(arcWidth(word, word - 1), arcWidth(word - 1, word)) : 0;
    middle = Math.max(x + SPAN_INSET * opening[word] + half, forArc);
    x = middle + half + SPAN_INSET * closing[word] + COLUMN_GAP;
    return { left: middle - half, middle, right: middle + half };
  });
}

/** For each range of slots, one more than the highest of the shorter ranges that overlap it. */
function stackLevels(ranges: Span[], slotCount: number): number[] {
  const heights = new Int32Array(slotCount);
  const levels = ranges.map(() => 0);
  const length = (index: number): number => ranges[index][1] - ranges[index][0];
  for (const index of [...ranges.keys()].sort((a, b) => length(a) - length(b))) {
    const covered = heights.subarray(...ranges[index]);
    levels[index] = 1 + covered.reduce(higher, 0);
    covered.fill(levels[index]);
  }
  return levels;
}

const higher = (a: number, b: number): number => Math.max(a, b);

function drawSpans(spans: Span[], columns: Column[], rowHeight: number): { svg: string; margin: number } {
  const levels = stackLevels(spans, columns.length);
  const { opening, closing } = countEdges(spans, columns.length);
  // Outer spans come first, and take the outermost of the insets at their two ends.
  const boxes = spans.map(([first, pastLast], index) => {
    const left = columns[first].left - SPAN_INSET * opening[first]--;
    const right = columns[pastLast - 1].right + SPAN_INSET * closing[pastLast - 1]--;
    const rise = SPAN_INSET * (levels[index] - 1);
    return `<rect class="span" x="${left}" y="${-rise}" width="${right - left}" height="${rowHeight + 2 * rise}" rx="6"/>`;
  });
  return { svg: boxes.join(''), margin: SPAN_INSET * (levels.reduce(higher, 1) - 1) };
}

function drawArcs(heads: number[], deprels: string[] | undefined, columns: Column[], base: number): { svg: string; top: number } {
  const gapsUnder = heads.map((head, word): Span =>
    (head === 0 ? [word, word] : [Math.min(word, head - 1), Math.max(word, head - 1)]));
  const levels = stackLevels(gapsUnder, columns.length);
  const rootLevel = levels.reduce(higher, 0) + 1;
  const arcs = heads.map((head, word) => {
    const to = columns[word].middle;
    const y = base - ARC_STEP * (head === 0 ? rootLevel : levels[word]) - 2;
    let path = `M${to} ${y}V${base - 5}`;
    let labelX = to;
    if (head > 0) {
      // Arcs leave beside the arrow that comes in, the lowest furthest out, so that none cross at the head.
      const side = Math.sign(word - (head - 1));
      const from = columns[head - 1].middle + side * Math.max(5, 14 - 3 * levels[word]);
      path = `M${from} ${base}V${y + 6}q0 -6 ${6 * side} -6H${to - 6 * side}q${6 * side} 0 ${6 * side} 6V${base - 5}`;
      labelX = Math.round((from + to) / 2);
    }
    const tip = `<path class="tip" d="M${to} ${base}l-3.5 -7h7z"/>`;
    return `<g class="arc"><path d="${path}"/>${tip}${deprels?.[word] ? label(deprels[word], labelX, y, 2) : ''}</g>`;
  });
  return { svg: arcs.join(''), top: base - ARC_STEP * rootLevel - LABEL_HEIGHT };
}

/** Each node hangs under the gap where it splits, as low as its children need. */
function drawTree(gapDepths: number[], codes: string[], columns: Column[], top: number): { svg: string; bottom: number } {
  const constituents = constituentsOf(gapDepths);
  // Where a line joins the largest constituent so far that begins, or ends, at each word.
  const beginningAt = columns.map(({ middle }) => ({ x: middle, y: top, level: 0 }));
  const endingAt = [...beginningAt];
  let svg = '';
  let bottom = top;
  for (const gap of [...gapDepths.keys()].sort((a, b) => gapDepths[b] - gapDepths[a])) {
    const [left, right] = [endingAt[gap], beginningAt[gap + 1]];
    const level = Math.max(left.level, right.level) + 1;
    const x = Math.round((columns[gap].right + columns[gap + 1].left) / 2);
    const y = top + TREE_STEP * level - 5;
    const code = codes[gap];
    const isLong = code.length > MAX_CODE_DIGITS;
    svg += `<g class="node">${isLong ? `<title>${code}</title>` : ''}`;
    svg += `<path d="M${left.x} ${left.y}V${y - 5}q0 5 5 5H${right.x - 5}q5 0 5 -5V${right.y}"/>`;
    svg += `${label(isLong ? `…${code.slice(2 - MAX_CODE_DIGITS)}` : code, x, y, 8)}</g>`;
    const foot = y + Math.ceil(LABEL_HEIGHT / 2);
    bottom = Math.max(bottom, foot);
    beginningAt[constituents[gap][0]] = endingAt[constituents[gap][1] - 1] = { x, y: foot, level };
  }
  return { svg, bottom };
}

/** Small text on a plate that hides the line under it. */
function label(text: string, x: number, y: number, padding: number): string {
  const width = textWidth(text, LABEL_FONT) + padding;
  const plate = `<rect x="${x - width / 2}" y="${y - LABEL_HEIGHT / 2}" width="${width}" height="${LABEL_HEIGHT}" rx="7"/>`;
  return plate + svgText(text, x, y + 4);
}
