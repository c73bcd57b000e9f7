#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { ZhpipeError } from '../lib/errors.js';
import { isClosedPipe, writeError } from '../lib/io/system-errors.js';
import { packageVersion } from '../lib/io/version.js';

/** Each is defined by cli/NAME.ts, which is imported only when it is called. */
const SUBCOMMANDS: Record<string, string> = {
  convert: 'change the format of annotated text, with no model',
  train: 'train a pack, or one stage of it',
  eval: 'score a pack or another tool against a gold file',
  info: "show a pack's card, or what its tags mean",
  word2vec: 'train word vectors',
  features: 'derive features from word vectors',
  similar: 'list the words nearest to a word',
};

async function main(args: string[]): Promise<void> {
  const subcommand = Object.hasOwn(SUBCOMMANDS, args[0]) ? args[0] : undefined;
  const command = new Command(subcommand ? `zhpipe ${subcommand}` : 'zhpipe').exitOverride();
  command.configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'zhpipe:') + validFlags(command, message)) });
  if (!subcommand) command.version(packageVersion());
  const { define } = (await import(`./${subcommand ?? 'analyse'}.js`)) as { define(command: Command): void };
  define(command);
  if (!subcommand) {
    const list = Object.entries(SUBCOMMANDS).map(([name, summary]) => `  ${name.padEnd(10)}${summary}`);
    command.addHelpText('after', `\nCommands, each with its own --help:\n${list.join('\n')}`);
  }
  await command.parseAsync(args.slice(subcommand ? 1 : 0), { from: 'user' });
}

function validFlags(command: Command, message: string): string {
  if (!message.includes('unknown option')) return '';
  return `Choose from: ${command.createHelp().visibleOptions(command).map((option) => option.long ?? option.short).join(', ')}.\n`;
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
