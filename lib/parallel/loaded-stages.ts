import { resolve } from 'node:path';
import { statsOf } from '../io/input.js';
import { manifestPath } from '../pack/pack.js';
import type { WordsOfLines } from '../segment/words-bytes.js';
import type { ModelOptions, Stage, StageName } from '../stage.js';
import { checkModelOptions, loadStage } from '../stages.js';

/** Enough for a few packs and dictionaries in turn, while a server that sees ever new ones does not grow. */
const MAX_KEPT = 24;
const kept = new Map<string, Promise<unknown>>();

/** The named stages as one. Each model is loaded once per thread, and again only if its files have changed. */
export async function loadStages(names: readonly StageName[], options: ModelOptions): Promise<Stage> {
  if (names.length === 0) return () => {};
  const key = packKey(options);
  const stages: Stage[] = [];
  for (const name of names) {
    stages.push(await remembered(`${name} ${key} ${name === 'segment' ? segmenterKey(options) : ''}`, () => loadStage(name, options)));
  }
  return (records) => stages.forEach((stage) => stage(records));
}

/** The segmenter's short cut from lines of text to the `words` format, loaded once in the same way. */
export function loadWordsShortCut(options: ModelOptions): Promise<WordsOfLines> {
  return remembered(`words ${packKey(options)} ${segmenterKey(options)}`, async () => {
    const { pack, engine } = checkModelOptions(options);
    return (await import('../segment/words-bytes.js')).loadWordsOfLines(pack, { ...options, engine });
  });
}

/** The model options alone, out of an object that may hold functions and signals, which cannot go to a worker. */
export function modelOptionsOf({ model, engine, fast, dict, lexicon, sentencePerLine }: ModelOptions): ModelOptions {
  return { model, engine, fast, dict, lexicon, sentencePerLine };
}

/** Far cheaper than reading the file, which matters when `analyse` is called for every line. */
function versionOf(path: string): string {
  const stats = statsOf(path, 0);
  return [resolve(path), stats?.ino, stats?.ctimeMs, stats?.size].join();
}

function packKey({ model, engine = 'wasm' }: ModelOptions): string {
  return `${engine} ${versionOf(manifestPath(model))}`;
}

function segmenterKey({ fast = false, sentencePerLine = false, dict = [], lexicon = [] }: ModelOptions): string {
  const versions = (paths: string | string[]): string[] => [paths].flat().map(versionOf);
  return JSON.stringify([fast, sentencePerLine, versions(dict), versions(lexicon)]);
}

function remembered<Model>(key: string, load: () => Promise<Model>): Promise<Model> {
  let model = kept.get(key) as Promise<Model> | undefined;
  if (!model) {
    model = load();
    model.catch(() => kept.delete(key));
  }
  // A Map keeps the order of insertion, so the first key is the one unused for longest.
  kept.delete(key);
  kept.set(key, model);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
  return model;
}
