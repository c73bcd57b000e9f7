import { resolve } from 'node:path';
import { statsOf } from '../io/input.js';
import type { WordsOfLines } from '../segment/words-bytes.js';
import type { ModelOptions, Stage, StageName } from '../stage.js';
import { checkModelOptions, loadStage } from '../stages.js';

/** Enough for a few packs and dictionaries in turn, while a server that sees ever new ones does not grow. */
const MAX_KEPT = 24;
const kept = new Map<string, Promise<unknown>>();

/** The named stages as one. Each model is loaded once per thread, and again only if its files have changed. */
export async function loadStages(names: readonly StageName[], options: ModelOptions): Promise<Stage> {
  if (names.length === 0) return () => {};
  const key = packKey(checkModelOptions(options));
  const stages: Stage[] = [];
  for (const name of names) {
    stages.push(await remembered(`${name} ${key} ${name === 'segment' ? segmenterKey(options) : ''}`, () => loadStage(name, options)));
  }
  return (records) => stages.forEach((stage) => stage(records));
}

/** The segmenter's short cut from lines of text to the `words` format, loaded once in the same way. */
export function loadWordsShortCut(options: ModelOptions): Promise<WordsOfLines> {
  const { pack, engine } = checkModelOptions(options);
  return remembered(`words ${packKey({ pack, engine })} ${segmenterKey(options)}`, async () =>
    (await import('../segment/words-bytes.js')).loadWordsOfLines(pack, { ...options, engine }));
}

/** The model options alone, out of an object that may hold functions and signals, which cannot go to a worker. */
export function modelOptionsOf({ model, engine, fast, dict, lexicon, sentencePerLine }: ModelOptions): ModelOptions {
  return { model, engine, fast, dict, lexicon, sentencePerLine };
}

function packKey({ pack, engine }: ReturnType<typeof checkModelOptions>): string {
  return [pack.folder, engine, ...Object.values(pack.parts).map((part) => part.sha256)].join();
}

function segmenterKey({ fast = false, sentencePerLine = false, dict = [], lexicon = [] }: ModelOptions): string {
  const versions = (paths: string | string[]): unknown[] =>
    [paths].flat().map((path) => {
      const stats = statsOf(path, 0);
      return [resolve(path), stats?.mtimeMs, stats?.size];
    });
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
