// Every stage, interface, reader, writer and subcommand, and inputs of other kinds.
import { join } from 'node:path';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../../lib/formats/index.js';
import { printTable } from '../report.js';
import { inLongLines, rateOf, type Inputs } from './inputs.js';
import { COMMAND, fastestOf, scriptPath, timeNode, timeZhpipe } from './timing.js';

const JOBS: [flags: string, megabytes: number][] = [
  ['--fast -t words', 30], ['-t words', 4], ['-t tagged', 2], ['-t braces', 2], ['-t huffman', 1], ['-t conllu', 1], ['-t jsonl', 1],
];
const COLD_RUNS = 5;

export function timeInterfaces(inputs: Inputs): void {
  const sentence = inputs.sentence().path;
  printTable('Interfaces', ['Job', 'Command', '`pipeline()`', '`analyse`, line by line', '`annotate`, two workers', 'One sentence: command', '`analyse`'],
    JOBS.map(([flags, megabytes]) => {
      const input = inputs.news(megabytes);
      const library = (way: string, file: string): string[] => [scriptPath('library'), way, flags.split(' ').at(-1)!, file, flags.includes('fast') ? 'fast' : ''];
      const large = [
        timeZhpipe(flags, input.path), timeNode(library('pipeline', input.path)),
        timeNode(library('analyse', input.path)), timeNode(library('annotate', input.path), 'all'),
      ];
      const cold = [[COMMAND, ...flags.split(' '), sentence], library('analyse', sentence)].map((args) => fastestOf(COLD_RUNS, () => timeNode(args, 'all')));
      return [`\`${flags}\``, ...large.map((timing) => rateOf(input, timing)), ...cold.map(({ seconds }) => `${seconds.toFixed(2)} s`)];
    }));
}

export async function timeTexts(inputs: Inputs): Promise<void> {
  const { Converter } = await import('opencc-js/cn2t');
  const traditional = Converter({ from: 'cn', to: 'tw' });
  const dictionary = ` --dict ${join(inputs.data, 'lexicon/jieba-dict.txt.gz')}`;
  const kinds: [name: string, text: (megabytes: number) => string, flags?: string][] = [
    ['News', (size) => inputs.newsText(size)],
    ['Wikipedia', (size) => inputs.text('raw/zhwiki.txt.gz', size)],
    ['News in traditional script', (size) => inputs.newsText(size).split('\n').map(traditional).join('\n')],
    ['A clause a line', (size) => inputs.newsText(size).replace(/[，。；]/g, '$&\n')],
    ['Lines of 1 MB', (size) => inLongLines(inputs.newsText(size))],
    ['Lines of 1 MB with no marks', (size) => inLongLines(inputs.newsText(size).replace(/\P{Script=Han}/gu, ''))],
    ['News, with a dictionary of 349,000 entries', (size) => inputs.newsText(size), dictionary],
  ];
  const jobs = [['--fast -t words', 16], ['-t words', 2], ['-t conllu', 1]] as const;
  printTable('Kinds of text', ['Input', ...jobs.map(([flags, size]) => `\`${flags}\`, ${size} MB`)], kinds.map(([name, text, more = '']) =>
    [name, ...jobs.map(([flags, size]) => {
      const input = inputs.write('kind.txt', text(size));
      return rateOf(input, timeZhpipe(flags + more, input.path));
    })]));
}

export function timeFormats(inputs: Inputs): void {
  const news = inputs.news(2);
  const file = (format: string): string => inputs.path(`analysed.${format}`);
  const readable = OUTPUT_FORMATS.filter((format) => (INPUT_FORMATS as readonly string[]).includes(format));
  timeNode([COMMAND, news.path, ...readable.flatMap((format) => ['-o', file(format)])], 'all');
  const convert = (from: string, to: string): string => rateOf(news, timeZhpipe(`convert -t ${to}`, file(from)));
  printTable('Formats', ['Format', 'Read, to `words`', 'Written, from `conllu`'],
    OUTPUT_FORMATS.map((format) => [`\`${format}\``, readable.includes(format) ? convert(format, 'words') : '', convert('conllu', format)]));
}

export function timeSubcommands(inputs: Inputs): void {
  const data = (file: string): string => join(inputs.data, file);
  const [vectors, treebank] = [inputs.path('vectors.bin'), data('ud/coarse-dev.conllu.gz')];
  const news = inputs.news(30);
  const calls: [what: string, args: string[]][] = [
    ['`info`', ['info']],
    ['`eval`, 500 sentences', ['eval', treebank]],
    ['`train tag`, 200,000 words', ['train', 'tag', '--train', treebank, '--set', 'words=200000', '-o', inputs.path('pack')]],
    ['`compare split`, two CRFs on 500 sentences', ['compare', 'split', 'crf-beo', 'crf-lr', '--train', treebank, '--epochs', '1', '--folds', inputs.path('folds')]],
    ['`word2vec --fast`, 30 MB of raw text', ['word2vec', '--fast', news.path, '-o', vectors]],
    ['`similar`, on those vectors', ['similar', vectors, '发展']],
    ['`features`, on those vectors', ['features', vectors]],
  ];
  printTable('Subcommands', ['Call', 'Seconds', 'Peak MB'], calls.map(([what, args]) => {
    const { seconds, megabytes } = timeNode([COMMAND, ...args], 'all');
    return [what, seconds.toFixed(1), Math.round(megabytes)];
  }));
}
