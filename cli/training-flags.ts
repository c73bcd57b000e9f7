import type { Command } from 'commander';
import { ZhpipeError } from '../lib/errors.js';
import { loadBackend } from '../lib/nn/tfjs/backend.js';
import { packagePath } from '../lib/package-files.js';
import { repeated } from './flags.js';
import { numeric } from './numeric.js';

/** What `train` and `compare` share. */
export interface TrainingFlags {
  train?: string[];
  from?: string;
  encoding?: string;
  set?: string[];
  epochs?: number;
  window?: number;
  vectors?: string;
  cilin?: string;
  seed?: number;
}

export function defineTrainingFlags(command: Command): Command {
  return command
    .option('--train <file>', 'an annotated corpus (repeatable)', repeated)
    .option('-f, --from <format>', "the corpus's format, if its extension does not give it")
    .option('--encoding <name>', "the corpus's encoding")
    .option('--set <name=value>', 'a setting of the method, with a JSON value or plain text (repeatable)', repeated)
    .option('--epochs <n>', 'passes over the corpus', numeric)
    .option('--window <n>', 'words on each side that a splitter reads with each word, 0 to 7', numeric)
    .option('--vectors <file>', 'word2vec vectors to start from, or to take features from')
    .option('--cilin <file>', "Tongyici Cilin, for the coordination CRF's templates")
    .option('--seed <n>', 'the random seed (default: 1)', seedOf);
}

function seedOf(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new ZhpipeError('BAD_OPTION', `--seed takes a whole number of up to nine digits, not "${text}".`);
  return Number(text);
}

export function settingsOf({ set = [], epochs, window, vectors, cilin }: TrainingFlags): Record<string, unknown> {
  const named = Object.entries({ epochs, window, vectors, cilin }).filter(([, value]) => value !== undefined);
  return Object.fromEntries([...named, ...set.map((assignment) => {
    const [, name, value] = /^(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (!name) throw new ZhpipeError('BAD_OPTION', `--set takes NAME=VALUE, not "${assignment}".`);
    try {
      return [name, JSON.parse(value)];
    } catch {
      return [name, value];
    }
  })]);
}

export function say(message: string): void {
  process.stderr.write(`zhpipe: ${message}\n`);
}

export async function adviseOnBackend(): Promise<void> {
  if ((await loadBackend()).fusedLstm) return;
  say('without @tensorflow/tfjs-node, networks train on the WASM backend of tfjs, several times more slowly. To get it, run\n'
    + `  npm install @tensorflow/tfjs-node\nor, where its download is blocked,\n  bash ${packagePath('scripts', 'setup-tfjs-node.sh')}`);
}
