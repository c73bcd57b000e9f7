import type { Command } from 'commander';
import { Folds, METRICS } from '../lib/compare/folds.js';
import { defaultFolder } from '../lib/compare/kept.js';
import { meanOf, type Comparison } from '../lib/compare/sequential-test.js';
import type { Contestant } from '../lib/compare/trial.js';
import { oneOf, ZhpipeError } from '../lib/errors.js';
import { STAGE_NAMES, type StageName } from '../lib/stage.js';
import { methodFor } from '../lib/train/methods.js';
import { readContestant } from '../lib/train/recipe.js';
import { numeric } from './numeric.js';
import { adviseOnBackend, defineTrainingFlags, say, settingsOf, type TrainingFlags } from './training-flags.js';

interface Flags extends TrainingFlags {
  metric?: string;
  alpha: number;
  folds?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description('Test whether method A is better than method B, by the block-regularised m×2 sequential t-test.')
    .argument('<stage>', STAGE_NAMES.join(', '))
    .argument('<a>', "a method's name (see zhpipe train --help), or a recipe's JSON file")
    .argument('<b>', 'the baseline, in the same way');
  defineTrainingFlags(command)
    .option('--metric <name>', 'the measure to compare; see below')
    .option('--alpha <level>', 'the significance level', numeric, 0.05)
    .option('--folds <dir>', 'where finished folds are kept (default: zhpipe/folds in your cache folder)')
    .option('--json', 'print {"m", "folds", "t", "p"}, unrounded')
    .addHelpText('after', `
Metrics, the default first:
${STAGE_NAMES.map((stage) => `  ${stage.padEnd(12)}${METRICS[stage].join(', ')}`).join('\n')}

Examples:
  zhpipe compare split rnn-int crf-beo --train clauses.huffman
  zhpipe compare attach bilstm-cnn no-global --train treebank.conllu --metric uas --epochs 10`)
    .action(compare);
}

async function compare(stageName: string, a: string, b: string, flags: Flags): Promise<void> {
  const stage = oneOf('stage', stageName, STAGE_NAMES);
  const metric = oneOf(`${stage} metric`, flags.metric ?? METRICS[stage][0], METRICS[stage]);
  if (!(flags.alpha > 0 && flags.alpha < 1)) throw new ZhpipeError('BAD_OPTION', '--alpha takes a number between 0 and 1, such as 0.05.');
  if (!flags.train) throw new ZhpipeError('BAD_OPTION', 'name the corpus to compare on, with --train FILE.');
  const contestants = [a, b].map((name) => contestantOf(stage, name, flags));
  await adviseOnBackend();

  const sources = flags.train.map((file) => ({ file, format: flags.from, encoding: flags.encoding, repeat: 1 }));
  const folds = await Folds.open(stage, sources, {
    seed: flags.seed ?? 1,
    folder: flags.folds ?? defaultFolder(),
    onTrain: (method, partition, half) => say(`training ${method} on half ${half + 1} of partition ${partition + 1}`),
  });
  const result = await folds.compare(contestants[0], contestants[1], metric, flags.alpha);
  process.stdout.write(`${flags.json ? jsonOf(result) : tableOf(result, a, b, metric, flags.alpha)}\n`);
}

function contestantOf(stage: StageName, name: string, flags: Flags): Contestant {
  const { method, settings } = name.endsWith('.json') ? readContestant(name, stage) : { method: name, settings: {} };
  return { method: methodFor(stage, method).name, settings: { ...settings, ...settingsOf(flags) } };
}

/** JSON has no infinity, which t is when every fold differs by the same amount. */
function jsonOf(result: Comparison): string {
  return JSON.stringify({ ...result, t: Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, result.t)) });
}

function tableOf({ m, folds, t, p }: Comparison, a: string, b: string, metric: string, alpha: number): string {
  const width = Math.max(a.length, b.length, 10) + 2;
  const row = (label: string, cells: string[]): string => label.padEnd(8) + cells.map((cell) => cell.padStart(width)).join('');
  const figures = ([first, second]: number[]): string[] => [first, second, first - second].map((value) => value.toFixed(2));
  const means = [0, 1].map((side) => meanOf(folds.map((fold) => fold[side])));
  return [
    row('fold', [a, b, 'difference']),
    ...folds.map((fold, index) => row(`${Math.floor(index / 2) + 1}.${(index % 2) + 1}`, figures(fold))),
    row('mean', figures(means)),
    '',
    `m = ${m}, t = ${t.toFixed(3)}, p = ${p.toPrecision(3)}: on ${metric}, ${a} is ${p < alpha ? '' : 'not '}significantly better than ${b} at ${alpha}.`,
  ].join('\n');
}
