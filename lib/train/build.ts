import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ZhpipeError } from '../errors.js';
import { Pack, type PartEntry, type PartName } from '../pack/pack.js';
import { buildFold } from '../text/fold.js';
import { Checkpoints } from './checkpoints.js';
import { FileCorpus, type Source } from './corpus.js';
import { intakeFor } from './intake.js';
import type { Progress } from './job.js';
import { methodFor } from './methods.js';
import { TRAINED_PARTS, type Recipe, type StageRecipe, type TrainedPartName } from './recipe.js';
import { checkTagsMatch } from './tag-match.js';

export interface BuildOptions {
  output: string;
  /** The folder that the recipe's file names are relative to. */
  data?: string;
  /** The pack that gives every part that the recipe does not train. */
  base?: string;
  /** Refuse, rather than replace, a checkpoint that was made with other settings or data. */
  resume?: boolean;
  onProgress?(part: TrainedPartName, progress: Progress): void;
  onMessage?(message: string): void;
}

interface Build extends BuildOptions {
  seed: number;
  pack: Pack;
  checkpoints: Checkpoints;
  parts: TrainedPartName[];
}

/** Trains the recipe's stages. The pack is put together among the checkpoints, and reaches `output` only when it is whole. */
export async function buildPack(recipe: Recipe, options: BuildOptions): Promise<void> {
  const parts = TRAINED_PARTS.filter((name) => recipe.stages[name]);
  if (parts.length === 0) throw new ZhpipeError('BAD_OPTION', `there is no stage to train. A recipe's stages are: ${TRAINED_PARTS.join(', ')}.`);
  if (statSync(options.output, { throwIfNoEntry: false })?.isFile()) {
    throw new ZhpipeError('BAD_OPTION', `${options.output} is a file, and a pack is a folder. Choose another name.`);
  }
  // Mistakes in later stages should not wait for the earlier ones to train.
  const stages = parts.map((name) => locate(name, recipe.stages[name]!, options.data));
  const base = options.base === undefined ? undefined : Pack.open(options.base);
  const checkpoints = new Checkpoints(`${resolve(options.output)}.checkpoint`);
  const pack = Pack.create(join(checkpoints.folder, 'pack'), base?.fold ?? (await buildFold()));
  try {
    if (base) copyParts(base, pack);
    for (const [index, name] of parts.entries()) await trainPart(name, stages[index], { ...options, seed: recipe.seed, pack, checkpoints, parts });
  } catch (error) {
    if (checkpoints.isEmpty) checkpoints.remove();
    throw error;
  }
  copyParts(pack, Pack.create(options.output, pack.fold));
  checkpoints.remove();
}

function locate(name: TrainedPartName, stage: StageRecipe, data = ''): StageRecipe {
  methodFor(name, stage.method);
  const found = (source: Source): Source => {
    const file = data ? resolve(data, source.file) : source.file;
    if (existsSync(file)) return { ...source, file };
    throw new ZhpipeError('IO', 'there is no such file. Check its name, and the folder given by "--data".', { position: { file } });
  };
  return { ...stage, train: stage.train.map(found), dev: stage.dev.map(found) };
}

function copyParts(from: Pack, to: Pack): void {
  for (const [name, entry] of Object.entries(from.parts) as [PartName, PartEntry][]) to.write(name, from.read(name), entry);
}

async function trainPart(name: TrainedPartName, stage: StageRecipe, build: Build): Promise<void> {
  const { pack, checkpoints, seed } = build;
  const method = methodFor(name, stage.method);
  const settings = { ...method.settings, ...stage.settings };
  const inputs = { stage, seed, parts: pack.parts, files: stage.train.map(({ file }) => [statSync(file).size, statSync(file).mtimeMs]) };
  const [checkpoint, finished] = [checkpoints.slot(name, inputs), checkpoints.slot(`${name}.done`, inputs)];
  if (build.resume && checkpoint.isStale()) {
    throw new ZhpipeError('BAD_OPTION', `the checkpoint of ${name} was made with other settings or data. Restore them, or leave out "--resume" to start afresh.`);
  }

  let done = finished.load<{ config: unknown; entry: Omit<PartEntry, 'sha256'> }>();
  if (done) {
    build.onMessage?.(`${name}: already trained`);
  } else {
    build.onMessage?.(`${name}: ${checkpoint.load() ? 'resuming from its checkpoint' : 'reading the corpus'}`);
    if (!stage.retag && settings.tagSize !== 0) await checkTagsMatch(name, new FileCorpus(stage.train, await intakeFor(name, pack, 'corpus')), pack, build.parts);
    const intake = await intakeFor(name, pack, stage.retag ? 'retag' : 'fill');
    const { part, labels, summary } = await (await method.trainer())({
      settings, seed, pack, checkpoint,
      fold: pack.fold,
      corpus: new FileCorpus(stage.train, intake),
      dev: await new FileCorpus(stage.dev, intake).all(),
      resolve: (path) => resolve(build.data ?? '', path),
      report: (progress) => build.onProgress?.(name, progress),
    });
    done = { config: { config: part.config, entry: { method: method.name, labels } }, arrays: part.arrays };
    finished.save(done);
    build.onMessage?.(`${name}: done${summary ? `, ${summary}` : ''}`);
  }
  pack.write(name, { config: done.config.config, arrays: done.arrays }, done.config.entry);
}
