import { meanOf } from '../../lib/compare/sequential-test.js';
import type { Contestant } from '../../lib/compare/trial.js';
import { wordsIn } from '../../lib/nn/word-inputs.js';
import { table } from '../report.js';
import { claimsTable, counted, crossValidate, openFolds, paired, readAll, testedClaim, type Section } from './page.js';

const EPOCHS = 6;
const UNITS = 64;

const variant = (method: string, units = UNITS, settings = {}): Contestant => ({ method, settings: { epochs: EPOCHS, rate: 0.01, units: [units], ...settings } });

const VARIANTS = {
  full: ['BiLSTM, global vector, likelihood, Eisner', variant('bilstm-cnn')],
  noGlobal: ['No global vector', variant('no-global')],
  oneWay: ['A one-way LSTM', variant('one-way')],
  mst: ['MST decoding', variant('mst')],
  margin: ['Max-margin', variant('margin')],
  marginNoGlobal: ['Max-margin, no global vector', variant('margin', UNITS, { filters: 0 })],
  small: ['24 units', variant('bilstm-cnn', 24)],
  smallMargin: ['24 units, max-margin', variant('margin', 24)],
  large: ['120 units', variant('bilstm-cnn', 120)],
  largeMargin: ['120 units, max-margin', variant('margin', 120)],
  paper: ["The paper's own system", { method: 'paper', settings: { epochs: EPOCHS } }],
  paperNoGlobal: ["The paper's own system, no global vector", { method: 'paper', settings: { epochs: EPOCHS, filters: 0 } }],
} satisfies Record<string, [label: string, Contestant]>;
type Name = keyof typeof VARIANTS;

const CLAIMS: [claim: string, inPaper: string, better: Name, worse: Name][] = [
  ["The global vector helps the paper's own system", 'Figure 8', 'paper', 'paperNoGlobal'],
  ['It helps under likelihood training', 'Figure 8', 'full', 'noGlobal'],
  ['It helps under max-margin training', 'Figure 8', 'margin', 'marginNoGlobal'],
  ['Two directions beat one', 'Figure 10', 'full', 'oneWay'],
  ['120 units beat 24', 'Figure 8', 'large', 'small'],
  ['With 120 units, likelihood beats max-margin', 'Figure 9', 'large', 'largeMargin'],
  ['With few units, max-margin beats likelihood', 'Figure 9', 'smallMargin', 'small'],
];

export const attachSection: Section = async (data) => {
  const treebank = await readAll(data, 'ud/gsdsimp-train.conllu.gz');
  const folds = await openFolds('attach', treebank);
  const uas = {} as Record<Name, number[]>;
  const rows: string[][] = [];
  for (const [name, [label, contestant]] of Object.entries(VARIANTS)) {
    const figures = (await crossValidate(folds, contestant)).map((scores) => scores.figures);
    uas[name as Name] = figures.map(({ uasNoPunct }) => uasNoPunct!.f1);
    rows.push([label, `\`${contestant.method}\``, meanOf(uas[name as Name]).toFixed(2), meanOf(figures.map(({ lasNoPunct }) => lasNoPunct!.f1)).toFixed(2)]);
  }
  return [
    '## Dependencies',
    `Means over 3×2 cross-validation on GSDSimp's ${counted(treebank.length)} training sentences (${counted(wordsIn(treebank))} words), from gold words and tags, without punctuation. The paper uses the Penn Chinese Treebank 5 with Penn2Malt's relations, and starts from Gigaword vectors. Our copy lacks its tables and figures: its text gives only their directions, and a lead of about 5 points over MSTParser and MaltParser, which are not run here.`,
    `Every run has ${EPOCHS} epochs and no pretrained vectors. The first row is zhpipe's parser with one layer of ${UNITS} units and Adam, and those below it change one or two things. Unlike the paper's, it has a pruning pass and reads characters and distance. In the paper's system, the global vector is the scorer's only direct view of where the two words stand.`,
    table(['System', 'Method', 'UAS', 'LAS'], rows),
    'Differences are in UAS.',
    claimsTable(CLAIMS.map(([claim, inPaper, better, worse]) => testedClaim(claim, inPaper, paired(uas[better], uas[worse])))),
  ];
};
