import { Option, type Command } from 'commander';
import { readAnnotatedFile } from '../lib/eval/annotated-file.js';
import { evaluatePack, evaluateSystem, type Evaluation } from '../lib/eval/evaluate.js';
import { formatEvaluation } from '../lib/eval/table.js';
import { readCorpus, type CorpusOptions } from '../lib/formats/corpus.js';
import { Pack } from '../lib/pack/pack.js';
import { formsOf, type Sentence } from '../lib/record.js';
import type { ModelOptions } from '../lib/stage.js';
import { addModelFlags } from './flags.js';

interface EvalFlags extends ModelOptions, Omit<CorpusOptions, 'format'> {
  from?: string;
  system?: string;
  systemFrom?: string;
  known?: string;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  zhpipe eval treebank.conllu --model ud
  zhpipe eval -f tagged 199801.txt --fast --json
  zhpipe eval gold.conllu --system other-parser.conllu`;

export function define(command: Command): void {
  command
    .description("Score a pack, or another tool's output, on whatever a gold file annotates.")
    .argument('<gold>', 'an annotated file')
    .option('-f, --from <format>', "the gold file's format (default: by its extension, or else its first lines)");
  addModelFlags(command)
    .addOption(new Option('--system <file>', 'score this file, or - for standard input, in place of a pack')
      .conflicts(['model', 'fast', 'dict', 'lexicon', 'sentencePerLine', 'engine']))
    .option('--system-from <format>', "the system file's format (default: found as the gold file's is)")
    .option('--known <file>', "the training corpus, whose words count as seen (default: the pack's words)")
    .option('--encoding <name>', 'of the annotated files (default: utf-8)')
    .option('--field <path>', "the text's field in JSON Lines (default: text)")
    .option('--into <name>', "the analysis's field in JSON Lines (default: sentences)")
    .option('--json', 'print JSON, with counts and unrounded figures')
    .addHelpText('after', EXAMPLES)
    .action(evaluate);
}

async function evaluate(path: string, flags: EvalFlags): Promise<void> {
  const { encoding, field, into } = flags;
  const reading = { encoding, field, into };
  const gold = await readAnnotatedFile(path, { ...reading, format: flags.from });
  const isKnown = flags.known === undefined ? undefined : await vocabularyOf(flags.known, reading);
  let evaluation: Evaluation;
  if (flags.system === undefined) {
    warnOfOtherStandard(gold.sentences, Pack.open(flags.model));
    evaluation = await evaluatePack(gold, flags, isKnown);
  } else {
    const system = await readAnnotatedFile(flags.system, { ...reading, format: flags.systemFrom, fallback: gold.format });
    evaluation = evaluateSystem(gold, system, isKnown);
  }
  process.stdout.write(flags.json ? `${JSON.stringify(evaluation, null, 2)}\n` : formatEvaluation(evaluation));
}

async function vocabularyOf(path: string, options: CorpusOptions): Promise<(form: string) => boolean> {
  const forms = new Set<string>();
  for await (const sentences of readCorpus(path, options)) for (const form of sentences.flatMap(formsOf)) forms.add(form);
  return (form) => forms.has(form);
}

function warnOfOtherStandard(gold: Sentence[], pack: Pack): void {
  const packTags = new Set(pack.parts.tag?.labels?.xpos);
  const goldTags = gold.flatMap((sentence) => sentence.xpos ?? []);
  if (packTags.size === 0 || 2 * goldTags.filter((tag) => packTags.has(tag)).length >= goldTags.length) return;
  const advice = 'Its words may follow another standard too. See --model.';
  console.error(`zhpipe: the gold file's XPOS tags are not those of the pack "${pack.name}". ${advice}`);
}
