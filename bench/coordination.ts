// What each feature and learner is worth for coordination spans. Usage: npm run bench -- coordination DATA [ROW_PATTERN]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadCoordinator } from '../lib/coordinate/coordinator.js';
import { scoreSpans, type SpanChoice } from '../lib/coordinate/score.js';
import { readCorpus } from '../lib/formats/corpus.js';
import { Pack } from '../lib/pack/pack.js';
import { formsOf, type Sentence } from '../lib/record.js';
import { buildFold } from '../lib/text/fold.js';
import { methodFor } from '../lib/train/methods.js';
import { word2vec, writeVectors } from '../lib/vectors/index.js';
import { jobOver, readSets, readSpans } from './coordination-data.js';

const [data, pattern = ''] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder.');
const SILVER_WORDS = 500_000;

const isNested: SpanChoice = (span, spans) =>
  spans.some((other) => other !== span && other[0] < span[1] && span[0] < other[1]);
const isFlat: SpanChoice = (span, spans) => !isNested(span, spans);

async function* unlabelledLines(): AsyncGenerator<string[]> {
  for (const name of ['pku-wiki', 'pku-peoples-daily', 'pku-sogou']) {
    for await (const lot of readCorpus(join(data, `silver/${name}.conllu.gz`))) yield* lot.map(formsOf);
  }
}

const folder = mkdtempSync(join(tmpdir(), 'zhpipe-bench-'));
try {
  const { train, dev, heldOut } = await readSets(data);
  const pack = Pack.create(join(folder, 'pack'), await buildFold());
  const vectors = join(folder, 'vectors.bin');
  await writeVectors(vectors, await word2vec(unlabelledLines(), { arch: 'cbow', dim: 50, workers: 1 }));
  const files = { vectors, cilin: join(data, 'lexicon/cilin-extended.txt.gz') };
  const silver = await Promise.all(['pku-peoples-daily', 'pku-sogou'].map((name) =>
    readSpans(join(data, `silver/${name}.conllu.gz`), SILVER_WORDS)));

  const rows: [label: string, method: string, settings: Record<string, unknown>, sentences?: Sentence[]][] = [
    ['Base: words and tags', 'base', files],
    ['+ word length', 'length', files],
    ['+ is-conjunction', 'conjunction', files],
    ['+ Cilin code', 'cilin', files],
    ['+ length and conjunction', 'linguistic', files],
    ['+ vector', 'embedding', files],
    ['+ binarised vector', 'binary', files],
    ['+ cluster', 'cluster', files],
    ['+ nearest words', 'similar', files],
    ['+ binarised, cluster and nearest', 'unsupervised', files],
    ['+ all seven', 'all', files],
    ["The paper's best set, one layer", 'paper', files],
    ['BiLSTM-CRF, from the vectors', 'bilstm-crf', { vectors, epochs: 20 }],
    ['Both sides compared', 'crf', {}],
    ['Both sides compared, with vectors', 'crf', files],
    ['The same, with 1M model-labelled words', 'crf', files, [train, train, ...silver].flat()],
  ];
  const count = (sentences: Sentence[], choice: SpanChoice): number =>
    sentences.flatMap(({ coordinations: spans = [] }) => spans.filter((span) => choice(span, spans))).length;
  const columns: [name: string, sentences: Sentence[], choice: SpanChoice][] = [
    ['Dev', dev, () => true], ['Dev, nested', dev, isNested],
    ['Held out', heldOut, () => true], ['Held out, flat', heldOut, isFlat], ['Held out, nested', heldOut, isNested],
  ];
  console.log(`| Features | Method | ${columns.map(([name, sentences, choice]) => `${name} (${count(sentences, choice)})`).join(' | ')} |`);
  console.log(`| --- | --- |${' ---: |'.repeat(columns.length)}`);
  for (const [label, name, settings, sentences = train] of rows.filter(([label]) => new RegExp(pattern).test(label))) {
    const method = methodFor('coordinate', name);
    const { part, labels } = await (await method.trainer())(jobOver(sentences, { ...method.settings, ...settings }, pack.fold));
    pack.write('coordinate', part, { method: name, labels });
    const annotate = await loadCoordinator(pack, 'wasm');
    const scores = columns.map(([, gold, choice]) => scoreSpans(gold, annotate, choice).toFixed(1));
    console.log(`| ${label} | \`${name}\` | ${scores.join(' | ')} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
