// zhpipe word2vec beside gensim: the same words, the default settings, two threads.
// Usage: PYTHON=… npm run bench -- word2vec DATA [WORDS]
// Ours is the whole process, with start-up and writing. gensim's is its counting and training alone.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readCorpus } from '../lib/formats/corpus.js';
import { spacedWords } from '../lib/formats/words.js';
import { writeWholeFile } from '../lib/io/files.js';
import { packagePath } from '../lib/package-files.js';
import { readVectors, writeVectors } from '../lib/vectors/index.js';
import { ARCHITECTURES, DEFAULTS } from '../lib/vectors/options.js';

const [data, mostWords = '4000000'] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder.');
const THREADS = '2';
const WORDSIM = ['wordsim-240', 'wordsim-297'];

let words = 0;
async function* corpus(): AsyncGenerator<string> {
  for (const name of ['pku-wiki', 'pku-peoples-daily', 'pku-sogou']) {
    for await (const lot of readCorpus(join(data, `silver/${name}.conllu.gz`))) {
      if (words >= Number(mostWords)) return;
      for (const { starts } of lot) words += starts.length;
      yield lot.map((sentence) => `${spacedWords(sentence)}\n`).join('');
    }
  }
}

function gensim<Result>(...args: string[]): Result {
  // These two slow its BLAS where they are set for another processor.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const output = execFileSync(process.env.PYTHON ?? 'python3', [packagePath('bench', 'word2vec-peer.py'), ...args], { env });
  return JSON.parse(output.toString()) as Result;
}

const folder = mkdtempSync(join(tmpdir(), 'zhpipe-bench-'));
try {
  const [text, ours, theirs] = ['corpus.words', 'ours', 'theirs'].map((name) => join(folder, name));
  await writeWholeFile(text, corpus());
  console.log(`${words.toLocaleString('en')} words, ${DEFAULTS.epochs} epochs, ${DEFAULTS.dim} dimensions, ${THREADS} threads.\n`);
  console.log(`| Architecture | Tool | Seconds | Words a second | Against gensim | ${WORDSIM.join(' | ')} | Mean |`);
  console.log(`| --- | --- |${' ---: |'.repeat(6)}`);
  for (const arch of ARCHITECTURES) {
    const started = performance.now();
    const flags = ['--arch', arch, '--workers', THREADS, '-o', `${ours}.bin`];
    execFileSync(process.execPath, [packagePath('dist/cli/main.js'), 'word2vec', text, ...flags]);
    const seconds = [(performance.now() - started) / 1000, gensim<number>('train', text, arch, THREADS, theirs)];

    // Each tool reads the other's files, in both formats.
    const vectors = await readVectors(`${ours}.bin`);
    await writeVectors(`${ours}.txt`, vectors);
    const theirVectors = await readVectors(`${theirs}.bin`);
    deepStrictEqual(theirVectors.words.toSorted(), vectors.words.toSorted());
    if (arch === 'cbow') deepStrictEqual((await readVectors(`${theirs}.txt`)).words, theirVectors.words);
    const scored = [`${ours}.${arch === 'cbow' ? 'txt' : 'bin'}`, `${theirs}.bin`];

    ['zhpipe', 'gensim'].forEach((tool, index) => {
      const correlations = gensim<number[]>('score', scored[index], ...WORDSIM.map((name) => join(data, `similarity/${name}.txt`)));
      const mean = correlations.reduce((sum, value) => sum + value) / correlations.length;
      const rate = `${((words * DEFAULTS.epochs) / seconds[index] / 1e6).toFixed(2)}M`;
      const ranks = [...correlations, mean].map((value) => value.toFixed(3)).join(' | ');
      console.log(`| ${arch} | ${tool} | ${seconds[index].toFixed(1)} | ${rate} | ${(seconds[1] / seconds[index]).toFixed(2)} × | ${ranks} |`);
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}
