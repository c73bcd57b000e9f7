import type { Command } from 'commander';
import { addJobFlags, addModelFlags, type Flags } from './flags.js';
import { planOf } from './plan.js';
import { run } from './run.js';

const EXAMPLES = `
Examples:
  echo 我们班有许多外国学生 | zhpipe -t brackets
  zcat corpus.txt.gz | zhpipe > corpus.conllu
  zhpipe corpus.txt.gz -o corpus.conllu.gz -o corpus.huffman -o corpus.braces
  zhpipe --fast -t words --dict terms.txt 2020/ > words.txt
  zhpipe posts.jsonl --field body.text --on-error skip -o analysed.jsonl
  zhpipe --encoding gbk old/ -o old.conllu --resume`;

/** The main job, which has no subcommand name. */
export function define(command: Command): void {
  addJobFlags(command)
    .description('Finds the words, tags, coordination spans, binary trees and dependency trees of Chinese text.')
    .optionsGroup('Models:');
  addModelFlags(command)
    .addHelpText('after', EXAMPLES)
    .action((paths: string[], flags: Flags) => run(planOf(paths, flags, { usesModels: true })));
}
