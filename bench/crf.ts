// Our CRF beside python-crfsuite, on the very same features. Usage: PYTHON=… npm run bench -- crf DATA
import { execFileSync } from 'node:child_process';
import { COLUMN_NAMES } from '../lib/coordinate/columns.js';
import { featuriser, loadCrfCoordinator, type CrfConfig, type Featuriser } from '../lib/coordinate/crf.js';
import { Layers, type Stretch } from '../lib/coordinate/layers.js';
import { COORDINATE_METHODS } from '../lib/coordinate/methods.js';
import { scoreSpans } from '../lib/coordinate/score.js';
import { trainCoordinator } from '../lib/coordinate/train.js';
import { parseTemplates } from '../lib/crf/templates.js';
import type { Part } from '../lib/pack/part.js';
import { packagePath } from '../lib/package-files.js';
import type { Annotator } from '../lib/stage.js';
import { buildFold } from '../lib/text/fold.js';
import { jobOver } from '../lib/compare/trial.js';
import { cpuSeconds, readSets } from './coordination-data.js';

/** For each set that was sent, the tags of each sequence. */
interface PeerResult {
  algorithm: string;
  seconds: number;
  tags: number[][][];
}

const [data] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder.');
const { train, dev, heldOut } = await readSets(data);
const fold = await buildFold();

function keysOf(featuresOf: Featuriser, stretch: Stretch): number[][] {
  const { length, count, keys } = featuresOf(stretch);
  return Array.from({ length }, (_, position) => Array.from({ length: count }, (_, feature) => keys[feature * length + position]));
}

function printRow(method: string, learner: string, seconds: number, annotators: Annotator[]): void {
  const scores = [dev, heldOut].map((gold, set) => scoreSpans(gold, annotators[set]).toFixed(1));
  console.log(`| \`${method}\` | ${learner} | ${scores.join(' | ')} | ${seconds.toFixed(1)} |`);
}

console.log('| Features | Learner | Dev F1 | Held-out F1 | Training, CPU seconds |\n| --- | --- | ---: | ---: | ---: |');
for (const method of ['linguistic', 'crf']) {
  // One layer, so that the peer can be sent all its sequences at once.
  const started = cpuSeconds();
  const part = (await trainCoordinator(jobOver(train, { ...COORDINATE_METHODS[method], layers: 1 }, fold))).part as Part<CrfConfig>;
  const ours = loadCrfCoordinator(part, fold);
  printRow(method, 'zhpipe', cpuSeconds() - started, [ours, ours]);

  const layers = new Layers(fold, part.config);
  const featuresOf = featuriser(parseTemplates(part.config.templates.join(';'), COLUMN_NAMES), {}, fold);
  const sets = [train, dev, heldOut].map((sentences) =>
    sentences.flatMap((sentence) => layers.examples(sentence)).map(({ stretch, tags }) => [keysOf(featuresOf, stretch), tags]));
  const peer = packagePath('bench', 'crf-peer.py');
  const output = execFileSync(process.env.PYTHON ?? 'python3', [peer], { input: JSON.stringify(sets), maxBuffer: Infinity });
  for (const { algorithm, seconds, tags } of JSON.parse(output.toString()) as PeerResult[]) {
    printRow(method, `python-crfsuite, ${algorithm}`, seconds, tags.map((set) => layers.annotator(() => set)));
  }
}
