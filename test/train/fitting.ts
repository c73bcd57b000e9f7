import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readCorpus } from '../../lib/formats/corpus.js';
import { deriveStructure } from '../../lib/formats/derive.js';
import { packagePath } from '../../lib/package-files.js';
import { loadStage } from '../../lib/stages.js';
import { buildPack } from '../../lib/train/build.js';
import { checkRecipe } from '../../lib/train/recipe.js';

export const TREEBANK = packagePath('fixtures', 'treebank.conllu');

export function folder() {
  const path = mkdtempSync(join(tmpdir(), 'zhpipe-train-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

export async function goldSentences(file = TREEBANK) {
  const sentences = [];
  for await (const lot of readCorpus(file)) sentences.push(...lot);
  for (const sentence of sentences) deriveStructure(sentence);
  return sentences;
}

export async function train(stage, recipe, { output = join(folder(), 'pack'), seed = 1, ...options } = {}) {
  await buildPack(checkRecipe({ seed, stages: { [stage]: { train: [TREEBANK], ...recipe } } }), { output, ...options });
  return output;
}

/** What the saved pack's stage makes of the gold sentences, with the `hidden` fields taken away. */
export async function annotated(model, stage, gold, hidden, engine = 'wasm') {
  const blank = Object.fromEntries(hidden.map((field) => [field, undefined]));
  const records = gold.map((sentence) => ({
    text: sentence.text, place: { fileNumber: 1, line: 1 }, sentences: stage === 'segment' ? undefined : [{ ...sentence, ...blank }],
  }));
  (await loadStage(stage, { model, engine, sentencePerLine: true }))(records);
  return records.map(({ sentences }) => sentences[0]);
}
