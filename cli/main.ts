#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { ZhpipeError } from '../lib/errors.js';
import { isClosedPipe, writeError } from '../lib/io/system-errors.js';
import { packageVersion } from '../lib/io/version.js';

interface Subcommand {
  summary: string;
  /** Only the code that is called is imported. */
  load(): Promise<{ define(command: Command): void }>;
}

const SUBCOMMANDS: Record<string, Subcommand> = {
  convert: { summary: 'change the format of annotated text, with no model', load: () => import('./convert.js') },
  train: { summary: 'train a pack, or one stage of it', load: () => import('./train.js') },
  eval: { summary: 'score a pack or another tool against a gold file', load: () => import('./eval.js') },
  info: { summary: "show a pack's card, or what its tags mean", load: () => import('./info.js') },
  compare: { summary: 'test whether one method is better than another', load: () => import('./compare.js') },
  word2vec: { summary: 'train word vectors', load: () => import('./word2vec.js') },
  features: { summary: 'derive features from word vectors', load: () => import('./features.js') },
  similar: { summary: 'list the words nearest to a word', load: () => import('./similar.js') },
};

async function main(args: string[]): Promise<void> {
  const isSubcommand = Object.hasOwn(SUBCOMMANDS, args[0]);
  const command = new Command(isSubcommand ? `zhpipe ${args[0]}` : 'zhpipe').exitOverride();
  command.configureOutput({
    outputError: (message, write) => write(message.replace(/^error:/, 'zhpipe:') + validFlags(command, message)),
  });
  if (isSubcommand) (await SUBCOMMANDS[args[0]].load()).define(command);
  else await defineMainJob(command);
  await command.parseAsync(args.slice(isSubcommand ? 1 : 0), { from: 'user' });
}

async function defineMainJob(command: Command): Promise<void> {
  (await import('./analyse.js')).define(command.version(packageVersion()));
  const list = Object.entries(SUBCOMMANDS).map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`);
  command.addHelpText('after', `\nCommands, each with its own --help:\n${list.join('\n')}`);
}

function validFlags(command: Command, message: string): string {
  if (!message.includes('unknown option')) return '';
  return `Choose from: ${command
    .createHelp()
    .visibleOptions(command)
    .map((option) => option.long ?? option.short)
    .join(', ')}.\n`;
}

/** Exits at once, since an open pipe on standard input would keep the process waiting. */
function fail(error: unknown): never {
  if (isClosedPipe(error)) process.exit(0);
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof ZhpipeError)) throw error;
  console.error(`zhpipe: ${error.message}`);
  process.exit(error.code === 'BAD_OPTION' ? 2 : 1);
}

// Deferred, so that a writer that awaits its own failure can clean up first.
process.stdout.on('error', (cause) => setImmediate(() => fail(writeError(cause, 'standard output'))));
await main(process.argv.slice(2)).catch(fail);
