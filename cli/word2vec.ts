import { Option, type Command } from 'commander';
import { listFiles, refuseOverwrite } from '../lib/io/files.js';
import { isStream, Output } from '../lib/io/output.js';
import { ARCHITECTURES, DEFAULTS, type Word2vecOptions, type Word2vecProgress } from '../lib/vectors/options.js';
import { writeVectors } from '../lib/vectors/vector-file.js';
import { word2vec } from '../lib/vectors/word2vec.js';
import { addSegmenterFlags, repeated } from './flags.js';
import { numeric } from './numeric.js';
import { counted } from './progress.js';

const REDRAW_MS = 200;
const EXAMPLES = `
Examples:
  zhpipe word2vec --fast --drop-marks 2020/ -o vectors.bin
  zhpipe word2vec -f tagged --join-names 199801.txt --arch skipgram --dim 50 -o vectors.txt
  zhpipe --fast -t words 2020/ | zhpipe word2vec -f words -o vectors.bin`;

export function define(command: Command): void {
  command
    .description('Train word vectors on raw, segmented or tagged text.')
    .argument('[files...]', 'files or folders; standard input if there are none')
    .requiredOption('-o, --output <file>', "word2vec's text format, or its binary one for .bin")
    .option('-f, --from <format>', 'text, words, tagged or another input format (default: by extension, else text)')
    .addOption(new Option('--arch <name>', 'architecture').choices(ARCHITECTURES).default(DEFAULTS.arch))
    .option('--dim <n>', 'dimensions', numeric, DEFAULTS.dim)
    .option('--window <n>', 'the furthest a context word can be', numeric, DEFAULTS.window)
    .option('--negative <n>', 'negative samples', numeric, DEFAULTS.negative)
    .option('--min-count <n>', 'leave out rarer words', numeric, DEFAULTS.minCount)
    .option('--sample <share>', 'thin out words that are commoner than this; 0 keeps all', numeric, DEFAULTS.sample)
    .option('--epochs <n>', 'passes over the text', numeric, DEFAULTS.epochs)
    .option('--seed <n>', 'with --workers 1, decides the result', numeric, DEFAULTS.seed)
    .option('--workers <n>', 'threads (default: all cores)', numeric)
    .option('--drop-marks', 'leave out punctuation and symbols')
    .option('--stopwords <file>', 'leave out these words, one a line; repeatable', repeated)
    .option('--join-names', 'join each surname to its given name');
  addSegmenterFlags(command)
    .option('--field <path>', "the text's field in JSON input (default: text)")
    .option('--encoding <name>', 'any WHATWG label (default: utf-8)')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

async function run(paths: string[], { output, ...options }: Word2vecOptions & { output: string }): Promise<void> {
  const files = listFiles(paths);
  refuseOverwrite([output], [files, options.stopwords ?? [], options.dict ?? [], options.lexicon ?? []].flat());
  // A place that cannot be written should not wait for the training.
  if (!isStream(output)) Output.open(output).discard();
  const { isTTY } = process.stderr;
  try {
    const vectors = await word2vec(files, { ...options, onProgress: isTTY ? progressLine() : undefined });
    await writeVectors(output, vectors);
    if (isTTY) process.stderr.write(`\r\x1b[Kzhpipe: ${counted(vectors.words.length, 'vector')} of ${vectors.dim} dimensions.\n`);
  } finally {
    if (isTTY) process.stderr.write('\r\x1b[K');
  }
}

function progressLine(): (progress: Word2vecProgress) => void {
  let [drawnAt, readAt] = [0, performance.now()];
  return ({ words, done }) => {
    const now = performance.now();
    if (done === undefined) readAt = now;
    if (now - drawnAt < REDRAW_MS) return;
    drawnAt = now;
    const training = done ? `, ${Math.floor(100 * done)}% trained, ${Math.ceil(((now - readAt) / 1000) * (1 / done - 1))} s left` : '';
    process.stderr.write(`\r\x1b[K${counted(words, 'word')} read${training}`);
  };
}
