import { Option, type Command } from 'commander';
import {
  INPUT_FORMATS,
  OFFSET_UNITS,
  OUTPUT_FORMATS,
  type FormatOptions,
  type InputFormat,
  type OutputFormat,
} from '../lib/formats/index.js';
import { ENGINE_NAMES, type ModelOptions } from '../lib/stage.js';
import type { WordFilterOptions } from '../lib/vectors/word-filter.js';

/** The flags of the main job and of `convert`. */
export interface Flags extends ModelOptions, FormatOptions, WordFilterOptions {
  from?: InputFormat;
  to: OutputFormat;
  output?: string[];
  encoding?: string;
  workers?: string;
  onError: 'stop' | 'skip';
  resume?: boolean;
}

/** Collects the values of a flag that may be given many times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addJobFlags(command: Command): Command {
  return command
    .argument('[files...]', 'files or folders, gzipped or not; "-" or none for standard input')
    .optionsGroup('Input:')
    .addOption(
      new Option('-f, --from <format>', "input format; without it, the file's extension, else text").choices(INPUT_FORMATS),
    )
    .option('--encoding <name>', 'any WHATWG label, such as gbk or big5 (default: utf-8)')
    .option('--field <path>', "the text's field in JSON input; dots descend (default: text)")
    .optionsGroup('Output:')
    .addOption(new Option('-t, --to <format>', 'output format').choices(OUTPUT_FORMATS).default('conllu'))
    .option('-o, --output <file>', 'write to a file, in the format of its extension, else of -t; repeatable', repeated)
    .option('--into <name>', "the result's field in jsonl (default: sentences)")
    .addOption(new Option('--offsets <unit>', 'what start and end count in jsonl').choices(OFFSET_UNITS).default('utf16'))
    .option('--drop-marks', 'leave punctuation and symbols out of words')
    .option('--stopwords <file>', "leave this file's words out of words; repeatable", repeated)
    .option('--join-names', 'join surnames to given names in words')
    .optionsGroup('Running:')
    .option('--workers <n>', 'threads to use (default: all cores)')
    .addOption(new Option('--on-error <action>', 'at a bad record, line or file').choices(['stop', 'skip']).default('stop'))
    .option('--resume', "go on with an interrupted run's -o files");
}

/** What every command that finds words takes. */
export function addSegmenterFlags(command: Command): Command {
  return command
    .option('--model <pack>', 'news, ud, or the path of a pack', 'news')
    .option('--fast', 'find words with the linear segmenter in place of the BiLSTM')
    .option('--dict <file>', 'words that always come out whole, as "word [frequency] [tag]"; repeatable', repeated)
    .option('--lexicon <file>', 'words that the segmenter favours but is not bound by; repeatable', repeated);
}

export function addModelFlags(command: Command): Command {
  return addSegmenterFlags(command)
    .option('--sentence-per-line', 'take each input line as one sentence')
    .addOption(new Option('--engine <name>', 'what runs the networks').choices(ENGINE_NAMES).default('wasm'));
}
