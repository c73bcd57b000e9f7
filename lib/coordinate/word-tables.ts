import { ZhpipeError } from '../errors.js';
import { textKey } from '../nn/key-table.js';
import { formsOf } from '../record.js';
import { foldText, type Fold } from '../text/fold.js';
import type { TrainingJob } from '../train/job.js';
import { clusterWords } from '../vectors/clusters.js';
import { binarise, nearestNeighbours, writeDirections } from '../vectors/features.js';
import { word2vec } from '../vectors/index.js';
import { readVectors, vectorOf, type WordVectors } from '../vectors/vector-file.js';
import { readCilin } from './cilin.js';
import { COSINE_COLUMNS, VECTOR_COLUMNS, VECTOR_SCALE, type WordTables } from './columns.js';
import type { CoordinateSettings } from './settings.js';

/** The tables that the `used` columns are looked up in. In every table, 0 stands for a word that is not there. */
export async function buildWordTables(used: ReadonlySet<string>, settings: CoordinateSettings, job: TrainingJob): Promise<WordTables> {
  const tables = used.has('SC') ? await cilinTables(settings, job) : {};
  const needsCosines = COSINE_COLUMNS.some((name) => used.has(name));
  if (!needsCosines && !VECTOR_COLUMNS.some((name) => used.has(name))) return tables;

  const all = settings.vectors ? await readVectors(job.resolve(settings.vectors)) : await vectorsOfCorpus(settings, job);
  const { keys, rows } = distinctKeys(all.words, job.fold, settings.vectorWords);
  const vectors: WordVectors = { words: rows.map((row) => all.words[row]), dim: all.dim, values: new Float32Array(rows.length * all.dim) };
  rows.forEach((row, index) => vectors.values.set(vectorOf(all, row), index * all.dim));

  tables.vectorKeys = keys;
  if (needsCosines || used.has('emb')) writeDirections(vectors, VECTOR_SCALE, (tables.emb = new Int8Array(vectors.values.length)), all.dim);
  if (used.has('Bi')) tables.Bi = binarise(vectors).map((sign) => sign + 2);
  if (used.has('clu')) tables.clu = (await clusterWords(vectors, settings.clusters, job.seed)).map((cluster) => cluster + 1);
  if (used.has('sim')) tables.sim = (await nearestNeighbours(vectors)).map((row) => row + 1);
  return tables;
}

async function cilinTables({ cilin, cilinEncoding }: CoordinateSettings, job: TrainingJob): Promise<WordTables> {
  if (!cilin) throw new ZhpipeError('BAD_OPTION', 'the templates use SC, which needs Tongyici Cilin. Name its file in the setting "cilin".');
  const entries = [...(await readCilin(job.resolve(cilin), cilinEncoding))];
  const { keys, rows } = distinctKeys(entries.map(([word]) => word), job.fold, Infinity);
  // A code is two letters and two digits.
  return { cilinKeys: keys, SC: Int32Array.from(rows, (row) => parseInt(entries[row][1], 36)) };
}

function vectorsOfCorpus({ arch, dim }: CoordinateSettings, { corpus, fold, seed }: TrainingJob): Promise<WordVectors> {
  async function* lines(): AsyncGenerator<string[]> {
    for await (const sentences of corpus.once()) for (const sentence of sentences) yield formsOf(sentence).map((form) => foldText(form, fold));
  }
  // One worker, so that the seed decides the result.
  return word2vec(lines(), { arch, dim, seed, minCount: 1, workers: 1 });
}

/** Of the words that fold to the same key, the first stands for all. */
function distinctKeys(words: readonly string[], fold: Fold, most: number): { keys: Int32Array; rows: number[] } {
  const rows = new Map<number, number>();
  for (let row = 0; row < words.length && rows.size < most; row++) {
    const key = textKey(words[row], 0, words[row].length, fold);
    if (!rows.has(key)) rows.set(key, row);
  }
  return { keys: Int32Array.from(rows.keys()), rows: [...rows.values()] };
}
