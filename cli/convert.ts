import type { Command } from 'commander';
import { addJobFlags, type Flags } from './flags.js';
import { planOf } from './plan.js';
import { run } from './run.js';

const EXAMPLES = `
Examples:
  zhpipe convert -t huffman treebank.conllu
  zhpipe convert -f tagged -t words --join-names 199801.txt
  zhpipe convert analysed.jsonl -o analysed.conllu -o analysed.html`;

export function define(command: Command): void {
  addJobFlags(command)
    .description('Changes the format of annotated text, with no model. Binary trees and coordination spans are derived from UD trees.')
    .addHelpText('after', EXAMPLES)
    .action((paths: string[], flags: Flags) => run(planOf(paths, flags, { usesModels: false })));
}
