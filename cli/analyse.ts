import { Option, type Command } from 'commander';
import { ENGINE_NAMES } from '../lib/stage.js';
import { addJobFlags, repeated, type Flags } from './flags.js';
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
    .optionsGroup('Models:')
    .option('--model <pack>', 'news, ud, or the path of a pack', 'news')
    .option('--fast', 'find words with the linear segmenter in place of the BiLSTM')
    .option('--dict <file>', 'words that always come out whole, as "word [frequency] [tag]"; repeatable', repeated)
    .option('--lexicon <file>', 'words that the segmenter favours but is not bound by; repeatable', repeated)
    .option('--sentence-per-line', 'take each input line as one sentence')
    .addOption(new Option('--engine <name>', 'what runs the networks').choices(ENGINE_NAMES).default('wasm'))
    .addHelpText('after', EXAMPLES)
    .action((paths: string[], flags: Flags) => run(planOf(paths, flags, { usesModels: true })));
}
