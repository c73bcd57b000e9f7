import type { Evaluation } from './evaluate.js';
import { MEASURE_NAMES, type Figure, type MeasureName, type Scores } from './measures.js';

const TITLES: Record<keyof Evaluation, string> = {
  raw: 'From raw text',
  goldWords: 'From gold words',
  clauses: 'From the gold words of mark-free clauses',
  system: "The system's file",
};

const ROW_NAMES: Record<MeasureName, string> = {
  words: 'words',
  unseenWords: 'unseen words',
  xpos: 'XPOS',
  upos: 'UPOS',
  uas: 'UAS',
  las: 'LAS',
  uasNoPunct: 'UAS, no punctuation',
  lasNoPunct: 'LAS, no punctuation',
  brackets: 'brackets',
  exactTrees: 'exact trees',
  spans: 'spans',
  spansInClause: 'spans in clause',
};

/** An evaluation for people to read: a table for each run. */
export function formatEvaluation(evaluation: Evaluation): string {
  return Object.entries(evaluation).map(([run, scores]) => formatScores(TITLES[run as keyof Evaluation], scores)).join('\n');
}

function formatScores(title: string, { sentences, figures, withUnseen, withoutUnseen }: Scores): string {
  const groups = withUnseen && withoutUnseen ? [withUnseen, withoutUnseen] : [];
  const rows = [['', 'precision', 'recall', 'F1', 'gold', ...(groups.length > 0 ? ['F1 unseen', 'F1 known'] : [])]];
  for (const name of MEASURE_NAMES) {
    const figure = figures[name];
    if (!figure) continue;
    const split = name === 'unseenWords' ? [] : groups.map((group) => rate(group.figures[name], 'f1'));
    rows.push([ROW_NAMES[name], rate(figure, 'precision'), rate(figure, 'recall'), rate(figure, 'f1'), String(figure.gold), ...split]);
  }
  const lines = rows.map(([name, ...cells]) => `  ${name.padEnd(20)}${cells.map((cell) => cell.padStart(11)).join('')}\n`);
  const split = groups.length > 0 ? `, ${groups[0].sentences} with unseen words and ${groups[1].sentences} with known words only` : '';
  return `${title}: ${sentences} ${sentences === 1 ? 'sentence' : 'sentences'}${split}\n${lines.join('')}`;
}

/** A dash where there was nothing to find and nothing was found. */
function rate(figure: Figure | undefined, key: 'precision' | 'recall' | 'f1'): string {
  return figure && figure.gold + figure.system > 0 ? figure[key].toFixed(2) : '-';
}
