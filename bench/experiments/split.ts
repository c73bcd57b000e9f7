import { writeFileSync } from 'node:fs';
import { meanOf } from '../../lib/compare/sequential-test.js';
import type { Contestant } from '../../lib/compare/trial.js';
import { clausesOf } from '../../lib/eval/clauses.js';
import type { Group } from '../../lib/eval/measures.js';
import { deriveStructure } from '../../lib/formats/derive.js';
import { wordsIn } from '../../lib/nn/word-inputs.js';
import { methodFor } from '../../lib/train/methods.js';
import { COLOURS, plotSvg, table } from '../report.js';
import { ALPHA, claimsTable, counted, crossValidate, openFolds, paired, readAll, signed, testedClaim, type Claim, type Section } from './page.js';

/** The paper's table 5, at each model's best window: bracket F1 and exact trees. */
const IN_PAPER: Record<string, [number, number]> = {
  'crf-lr': [64.65, 37.04], 'crf-beo': [66.87, 36.03],
  'rnn': [66.70, 36.45], 'rnn-bi': [66.73, 37.17], 'rnn-vtb': [67.45, 37.78], 'rnn-bi-vtb': [68.02, 38.59],
  'lstm': [66.21, 36.20], 'lstm-bi': [66.68, 37.28], 'lstm-vtb': [67.30, 37.87], 'lstm-bi-vtb': [68.14, 38.98],
  'rnn-int': [68.93, 39.88], 'paper': [68.93, 39.88],
};
/** The same table's bracket F1 for windows 0 to 7. */
const WINDOWS_IN_PAPER: Record<string, number[]> = {
  'rnn-int': [66.03, 68.93, 67.94, 67.40, 67.22, 67.02, 66.82, 66.72],
  'crf-beo': [54.51, 65.03, 66.87, 66.70, 66.38, 66.15, 66.07, 65.98],
};
const EPOCHS = 8;
const WITH_ADAM = { epochs: EPOCHS, rate: 0.02, dropout: 0 };
const SHIPPED: Contestant = { method: 'rnn-int-gated', settings: { ...WITH_ADAM, units: [64], characterSize: 0, lengthSize: 0, tagSize: 0 } };

const paperWindow = (method: string): number => methodFor('split', method).settings.window as number;
const brackets = (groups: Group[]): number[] => groups.map(({ figures }) => figures.brackets!.f1);
const meansOf = (groups: Group[]): string[] =>
  [brackets(groups), groups.map(({ figures }) => figures.exactTrees!.f1)].map((scores) => meanOf(scores).toFixed(2));

function contestant(method: string, window = paperWindow(method)): Contestant {
  return { method, settings: { window, ...(method.startsWith('crf') ? {} : method === 'paper' ? { epochs: EPOCHS } : WITH_ADAM) } };
}

export const splitSection: Section = async (data) => {
  const clauses = (await readAll(data, 'ud/gsdsimp-train.conllu.gz')).flatMap((sentence) => {
    deriveStructure(sentence);
    return clausesOf(sentence);
  });
  const folds = await openFolds('split', clauses);
  const bracketsOf = async (method: string, window?: number): Promise<number[]> => brackets(await crossValidate(folds, contestant(method, window)));

  const curves: Record<string, number[]> = {};
  for (const [method, { length }] of Object.entries(WINDOWS_IN_PAPER)) {
    curves[method] = [];
    for (let window = 0; window < length; window++) curves[method].push(meanOf(await bracketsOf(method, window)));
  }
  writeFileSync('docs/windows.svg', windowPlot(curves));
  const bestWindow = (method: string): number => curves[method]?.indexOf(Math.max(...curves[method])) ?? paperWindow(method);
  const atBest = (method: string): Contestant => contestant(method, bestWindow(method));

  const rows: (string | number)[][] = [];
  const scoreOf: Record<string, number[]> = {};
  for (const [method, inPaper] of Object.entries(IN_PAPER)) {
    const scores = await crossValidate(folds, atBest(method));
    scoreOf[method] = brackets(scores);
    rows.push([`\`${method}\``, bestWindow(method), ...meansOf(scores), paperWindow(method), ...inPaper.map((value) => value.toFixed(2))]);
  }

  const shipped = await crossValidate(folds, SHIPPED);
  rows.push([`\`${SHIPPED.method}\``, 0, ...meansOf(shipped), '', '', '']);

  const claims: Claim[] = [];
  const gainInPaper = (a: string, b: string): string => signed(IN_PAPER[a][0] - IN_PAPER[b][0]);
  for (const family of ['crf', 'rnn', 'lstm']) {
    const members = Object.keys(IN_PAPER).filter((method) => method.startsWith(family) && method !== 'rnn-int');
    const [best] = members.sort((a, b) => meanOf(scoreOf[b]) - meanOf(scoreOf[a]));
    const comparison = await folds.compare(atBest('rnn-int'), atBest(best), 'brackets', ALPHA);
    claims.push(testedClaim(`RNN-INT beats the best ${family.toUpperCase()}, here \`${best}\``, gainInPaper('rnn-int', best), comparison));
  }
  for (const [claim, a, b] of [
    ['BEO tags suit the CRF better than LR', 'crf-beo', 'crf-lr'],
    ['Two directions and Viterbi help the RNN', 'rnn-bi-vtb', 'rnn'],
    ['Two directions and Viterbi help the LSTM', 'lstm-bi-vtb', 'lstm'],
  ]) claims.push(testedClaim(claim, gainInPaper(a, b), paired(scoreOf[a], scoreOf[b])));
  const cells = paired(scoreOf['lstm-bi-vtb'], scoreOf['rnn-bi-vtb']);
  const [claim, inPaper, here] = testedClaim('The LSTM is no better than the RNN, both `-bi-vtb`', gainInPaper('lstm-bi-vtb', 'rnn-bi-vtb'), cells);
  claims.push([claim, inPaper, here, cells.p < ALPHA ? '**Fails**' : '**Holds**']);

  const [, rival] = [...curves['rnn-int'].keys()].sort((a, b) => Number(b === 1) - Number(a === 1) || curves['rnn-int'][b] - curves['rnn-int'][a]);
  claims.push(testedClaim(
    `RNN-INT is best at window 1; the best other here is ${rival}`, signed(WINDOWS_IN_PAPER['rnn-int'][1] - WINDOWS_IN_PAPER['rnn-int'][rival]),
    paired(await bracketsOf('rnn-int', 1), await bracketsOf('rnn-int', rival)),
  ));
  const [network, crf] = [await crossValidate(folds, atBest('rnn-int')), await crossValidate(folds, atBest('crf-lr'))];
  const lead = (group: 'withUnseen' | 'withoutUnseen'): number[] =>
    network.map((scores, fold) => scores[group]!.figures.brackets!.f1 - crf[fold][group]!.figures.brackets!.f1);
  claims.push(testedClaim("RNN-INT's lead over `crf-lr` is larger in clauses with an unseen word", '+0.6', paired(lead('withUnseen'), lead('withoutUnseen'))));

  return [
    '## Binary trees',
    `Means over 3×2 cross-validation on the ${counted(clauses.length)} mark-free clauses (${counted(wordsIn(clauses))} words) of GSDSimp's training set, with binary trees derived from its dependency trees. The paper has 24,034 news clauses with trees made for it.`,
    `The networks have 64 units and read words alone, for ${EPOCHS} epochs. All but \`paper\` use Adam at ${WITH_ADAM.rate}, chosen on GSDSimp's development set. \`rnn-int\` and \`crf-beo\` have their best windows from the plot, and the others those that were best in the paper. The last row is the packs' variant, with one layer and words alone.`,
    table(['Method', 'Window', 'Bracket F1', 'Exact trees', "Paper's window", "Paper's F1", "Paper's exact trees"], rows),
    '![Bracket F1 by window, here and in the paper](windows.svg)',
    'The first three tests are sequential, as in `zhpipe compare`. Differences are in bracket F1.',
    claimsTable(claims),
  ];
};

function windowPlot(curves: Record<string, number[]>): string {
  const colours: Record<string, string> = { 'rnn-int': COLOURS.ours, 'crf-beo': COLOURS.other };
  const lines = (scores: Record<string, number[]>, isDashed: boolean): Parameters<typeof plotSvg>[0]['series'] =>
    Object.entries(scores).map(([method, curve]) => ({
      label: `${method}${isDashed ? ', in the paper' : ''}`, colour: colours[method], isDashed, points: curve.map((score, window) => [window, score]),
    }));
  return plotSvg({
    x: { label: 'Window: words on each side', ticks: [...curves['rnn-int'].keys()] },
    y: { label: 'Bracket F1', ticks: [50, 55, 60, 65, 70, 75, 80] },
    series: [...lines(curves, false), ...lines(WINDOWS_IN_PAPER, true)],
  });
}
