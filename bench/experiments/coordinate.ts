import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { meanOf } from '../../lib/compare/sequential-test.js';
import { trainInto, withScratchPack } from '../../lib/compare/trial.js';
import { loadCoordinator } from '../../lib/coordinate/coordinator.js';
import { scoreSpans, type SpanChoice } from '../../lib/coordinate/score.js';
import { readCorpus } from '../../lib/formats/corpus.js';
import { wordsIn } from '../../lib/nn/word-inputs.js';
import type { Pack } from '../../lib/pack/pack.js';
import { formsOf, type Sentence } from '../../lib/record.js';
import { buildFold } from '../../lib/text/fold.js';
import { word2vec, writeVectors } from '../../lib/vectors/index.js';
import { readSets, readSpans } from '../coordination-data.js';
import { table } from '../report.js';
import { claimsTable, counted, keptRun, singleRunClaim, type Section } from './page.js';

const SILVER_WORDS = 500_000;
const NOISE = 1;
const ARCHITECTURES = { cbow: 'CBOW', skipgram: 'Skip-gram' } as const;
const DIMENSIONS = [50, 100, 150];
const CLUSTERS = [100, 1000, 3000];

interface Run {
  method: string;
  settings?: Record<string, unknown>;
  vectors?: { arch: keyof typeof ARCHITECTURES; dim: number };
  withSilver?: boolean;
}

const USUAL = { arch: 'cbow', dim: 50 } as const;
const BOTH_SIDES: Run = { method: 'crf', vectors: USUAL };
/** The paper's gains are from its text, as our copy lacks its tables. */
const ROWS: [label: string, inPaper: string, Run][] = [
  ['Base: words and tags', 'From 83.80', { method: 'base' }],
  ['+ word length', '+0.21', { method: 'length' }],
  ['+ is-conjunction', '+0.21', { method: 'conjunction' }],
  ['+ Cilin code', '', { method: 'cilin' }],
  ['+ length and conjunction', '+0.61', { method: 'linguistic' }],
  ['+ vector', '+1.32', { method: 'embedding', vectors: USUAL }],
  ['+ binarised vector', '+1.52', { method: 'binary', vectors: USUAL }],
  ['+ cluster', '+1.62', { method: 'cluster', vectors: USUAL }],
  ['+ nearest words', '+1.22', { method: 'similar', vectors: USUAL }],
  ['+ binarised, cluster and nearest', '+1.95', { method: 'unsupervised', vectors: USUAL }],
  ['+ all seven', '', { method: 'all', vectors: USUAL }],
  ["The paper's best set, one layer", '+1.97', { method: 'paper', vectors: USUAL }],
  ['BiLSTM-CRF, from the vectors', 'Below the CRF', { method: 'bilstm-crf', vectors: USUAL, settings: { epochs: 20 } }],
  ['Both sides compared', '', { method: 'crf' }],
  ['Both sides compared, with vectors', '', BOTH_SIDES],
  ['The same, with 1M model-labelled words', '', { ...BOTH_SIDES, withSilver: true }],
];

const isNested: SpanChoice = (span, spans) => spans.some((other) => other !== span && other[0] < span[1] && span[0] < other[1]);
const isFlat: SpanChoice = (span, spans) => !isNested(span, spans);

export const coordinateSection: Section = async (data) => withScratchPack(await buildFold(), async (pack) => {
  const { train, dev, heldOut } = await readSets(data);
  const silver = await Promise.all(['pku-peoples-daily', 'pku-sogou'].map((name) => readSpans(join(data, `silver/${name}.conllu.gz`), SILVER_WORDS)));
  const columns: [name: string, sentences: Sentence[], choice: SpanChoice][] = [
    ['Dev', dev, () => true], ['Held out', heldOut, () => true], ['Flat', heldOut, isFlat], ['Nested', heldOut, isNested],
  ];
  const vectorFile = vectorMaker(data, pack);
  const scoresOf = (run: Run): Promise<number[]> => {
    const { method, settings, vectors, withSilver } = run;
    const sentences = withSilver ? [train, train, ...silver].flat() : train;
    return keptRun(`coordinate ${method}`, { method, settings: { ...settings, vectors } }, sentences, async () => {
      const files = {
        ...(vectors && { vectors: await vectorFile(vectors) }),
        ...(['cilin', 'all'].includes(method) && { cilin: join(data, 'lexicon/cilin-extended.txt.gz') }),
      };
      await trainInto(pack, 'coordinate', { method, settings: { ...files, ...settings } }, sentences);
      const annotate = await loadCoordinator(pack, 'wasm');
      return columns.map(([, gold, choice]) => scoreSpans(gold, annotate, choice));
    });
  };
  const heldOutScore = async (run: Run): Promise<number> => (await scoresOf(run))[1];
  const gain = async (a: string, b: string): Promise<number> => {
    const [first, second] = [a, b].map((method) => ROWS.find((row) => row[2].method === method)![2]);
    return (await heldOutScore(first)) - (await heldOutScore(second));
  };

  const rows: string[][] = [];
  for (const [label, inPaper, run] of ROWS) rows.push([label, `\`${run.method}\``, ...(await scoresOf(run)).map((score) => score.toFixed(1)), inPaper]);
  const grid: { arch: string; dim: number; scores: number[] }[] = [];
  for (const arch of ['cbow', 'skipgram'] as const) {
    for (const dim of DIMENSIONS) {
      const scores = [await heldOutScore({ method: 'binary', vectors: { arch, dim } })];
      for (const clusters of CLUSTERS) scores.push(await heldOutScore({ method: 'cluster', vectors: { arch, dim }, settings: { clusters } }));
      grid.push({ arch: ARCHITECTURES[arch], dim, scores });
    }
  }
  const lead = (isChosen: (row: (typeof grid)[number]) => boolean): number => {
    const averageWhere = (chosen: boolean): number => meanOf(grid.filter((row) => isChosen(row) === chosen).flatMap(({ scores }) => scores));
    return averageWhere(true) - averageWhere(false);
  };
  const spanCount = (sentences: Sentence[], choice: SpanChoice): number =>
    sentences.flatMap(({ coordinations: spans = [] }) => spans.filter((span) => choice(span, spans))).length;
  const [, , flat, nested] = await scoresOf({ method: 'unsupervised', vectors: USUAL });

  return [
    '## Coordination',
    `F1 of exact spans, from one run each on the ${counted(wordsIn(train))} words of GSDSimp's training trees, in Peking University's words and tags (model-labelled), with spans derived from the trees. The paper has news with spans made for it, and counts only clauses that hold one; here all clauses count. Vectors are CBOW, 50 dimensions, from 5.8 million words of Wikipedia and news.`,
    "**Dev** is the treebank's development set, and is good to about 3 points. **Held out** is 150,000 words of model-labelled Wikipedia, and **Flat** and **Nested** divide it: a nested span holds another or lies in one, and counts only if the model nests it too. Both sets were used to choose the CRF's default settings. Numbers of spans are in brackets.",
    table(['Features', 'Method', ...columns.map(([name, sentences, choice]) => `${name} (${spanCount(sentences, choice)})`), "Paper's gain"], rows),
    'Held-out F1 of the base features plus one kind of vector feature:',
    table(['Vectors', 'Binarised', ...CLUSTERS.map((clusters) => `${counted(clusters)} clusters`)],
      grid.map(({ arch, dim, scores }) => [`${arch}, ${dim}`, ...scores.map((score) => score.toFixed(1))])),
    `Differences are in held-out F1, and one within ${NOISE} point is taken to show nothing.`,
    claimsTable([
      singleRunClaim('Word length and conjunctions help a little', '+0.61', await gain('linguistic', 'base'), NOISE),
      singleRunClaim('The unsupervised features help', '+1.95', await gain('unsupervised', 'base'), NOISE),
      singleRunClaim('They help more than the linguistic ones', '+1.34', await gain('unsupervised', 'linguistic'), NOISE),
      singleRunClaim('The best set beats the base', '+1.97', await gain('paper', 'base'), NOISE),
      singleRunClaim('CBOW is a little better than skip-gram', 'Figure 5', lead(({ arch }) => arch === ARCHITECTURES.cbow), NOISE),
      singleRunClaim('50 dimensions are better than more', 'Figure 4', lead(({ dim }) => dim === 50), NOISE),
      singleRunClaim('On a small corpus, the CRF beats the BiLSTM-CRF', 'Table 8', await gain('unsupervised', 'bilstm-crf'), NOISE),
      singleRunClaim('Flat spans are easier than nested ones', 'Its error analysis', flat - nested, NOISE),
    ]),
  ];
});

/** Returns a function that trains each kind of vectors once, into the scratch pack's folder. */
function vectorMaker(data: string, { folder }: Pack): (kind: NonNullable<Run['vectors']>) => Promise<string> {
  async function* lines(): AsyncGenerator<string[]> {
    for (const name of ['pku-wiki', 'pku-peoples-daily', 'pku-sogou']) {
      for await (const lot of readCorpus(join(data, `silver/${name}.conllu.gz`))) yield* lot.map(formsOf);
    }
  }
  return async (kind) => {
    const file = join(folder, `${kind.arch}-${kind.dim}.bin`);
    if (!existsSync(file)) await writeVectors(file, await word2vec(lines(), { ...kind, workers: 1 }));
    return file;
  };
}
