import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { oneOf, ZhpipeError } from '../lib/errors.js';
import { buildPack } from '../lib/train/build.js';
import type { Progress } from '../lib/train/job.js';
import { methodNames } from '../lib/train/methods.js';
import { checkRecipe, readRecipe, TRAINED_PARTS, type Recipe } from '../lib/train/recipe.js';
import { repeated } from './flags.js';
import { duration } from './progress.js';
import { adviseOnBackend, defineTrainingFlags, say, settingsOf, type TrainingFlags } from './training-flags.js';

interface Flags extends TrainingFlags {
  output: string;
  data?: string;
  stage?: string[];
  dev?: string[];
  method?: string;
  retag?: boolean;
  base?: string;
  resume?: boolean;
}

const STAGE_FLAGS = ['train', 'dev', 'from', 'encoding', 'method', 'retag'] as const;

export function define(command: Command): void {
  command
    .description('Train a whole pack from a recipe, or one stage from a corpus. An interrupted run goes on from its checkpoint.')
    .argument('<recipe-or-stage>', `a recipe's JSON file, or one of: ${TRAINED_PARTS.join(', ')}`)
    .requiredOption('-o, --output <pack>', 'the folder to write');
  defineTrainingFlags(command)
    .option('--data <dir>', 'the folder that file names are relative to')
    .option('--stage <name>', 'train only this stage of the recipe (repeatable)', repeated)
    .option('--dev <file>', 'a development set to score on (repeatable)', repeated)
    .option('--method <name>', 'the model to train; see below')
    .option('--retag', "learn from the base tagger's tags, not the corpus's")
    .option('--base <pack>', 'the pack that gives the other stages, or "none" (default for one stage: news)')
    .option('--resume', 'refuse to start afresh when the checkpoint does not fit the settings or data')
    .addHelpText('after', `
Methods, the default first:
${TRAINED_PARTS.map((part) => `  ${part.padEnd(12)}${methodNames(part).join(', ')}`).join('\n')}

Examples:
  zhpipe train attach --train train.conllu --dev dev.conllu -o my-pack
  zhpipe train segment --train corpus.txt -f words --set words=5000000 -o my-pack
  zhpipe train recipe.json --data corpora -o my-pack`)
    .action(train);
}

async function train(target: string, flags: Flags): Promise<void> {
  const isRecipe = target.endsWith('.json');
  const recipe = isRecipe ? fromFile(target, flags) : fromFlags(target, flags);
  const settings = settingsOf(flags);
  for (const stage of Object.values(recipe.stages)) Object.assign(stage.settings, settings);
  const isPartOfOutput = flags.stage && existsSync(join(flags.output, 'pack.json'));
  const base = flags.base ?? (!isRecipe ? 'news' : isPartOfOutput ? flags.output : 'none');

  await adviseOnBackend();
  await buildPack(checkRecipe({ ...recipe, seed: flags.seed ?? recipe.seed }), {
    output: flags.output, data: flags.data, resume: flags.resume,
    base: base === 'none' ? undefined : base,
    onMessage: say,
    onProgress: progressLog(),
  });
  say(`wrote ${flags.output}. Use it with --model ${flags.output}`);
}

function fromFile(file: string, flags: Flags): Recipe {
  const stray = STAGE_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray) throw new ZhpipeError('BAD_OPTION', `--${stray} goes with a stage's name. With a recipe, put it in the recipe.`);
  const recipe = readRecipe(file);
  const chosen = flags.stage?.map((name) => oneOf('stage', name, Object.keys(recipe.stages)));
  return { ...recipe, stages: Object.fromEntries(Object.entries(recipe.stages).filter(([name]) => chosen?.includes(name) ?? true)) };
}

function fromFlags(name: string, { train, dev = [], from, encoding, method, retag }: Flags): Recipe {
  const stage = oneOf('stage', name, TRAINED_PARTS);
  if (!train) throw new ZhpipeError('BAD_OPTION', `name the corpus to learn from: zhpipe train ${stage} --train FILE -o PACK`);
  const sources = (files: string[]): object[] => files.map((file) => ({ file, format: from, encoding }));
  return checkRecipe({ stages: { [stage]: { train: sources(train), dev: sources(dev), method, retag } } });
}

const QUIET_MS = 20_000;

/** A line for each development score or tenth of a run, and at least one every twenty seconds. */
function progressLog(): (part: string, progress: Progress) => void {
  let first = { part: '', done: 0, at: 0 };
  let last = first;
  return (part, { done, loss, score }) => {
    const now = { part, done, at: Date.now() };
    if (part !== first.part) first = last = now;
    else if (score === undefined && now.at - last.at < QUIET_MS && Math.floor(10 * done) === Math.floor(10 * last.done)) return;
    last = now;
    const left = done > first.done ? `, ${duration(((1 - done) * (now.at - first.at)) / (done - first.done) / 1000)} left` : '';
    say(`${part}: ${Math.floor(100 * done)}%, loss ${loss.toFixed(4)}${score === undefined ? '' : `, dev ${score.toFixed(2)}`}${left}`);
  };
}
