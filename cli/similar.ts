import type { Command } from 'commander';
import { ZhpipeError } from '../lib/errors.js';
import { writeWholeFile } from '../lib/io/files.js';
import { DEFAULT_SIMILAR, missingWords, similarWords } from '../lib/vectors/similar.js';
import { readVectors } from '../lib/vectors/vector-file.js';
import { numeric } from './numeric.js';

export function define(command: Command): void {
  command
    .description('List the nearest words by cosine. Each line is the word asked for, a near word and their cosine, between tabs.')
    .argument('<vectors>', "a file in word2vec's text format, or its binary one (.bin)")
    .argument('<words...>', 'the words to look up')
    .option('-n, --top <n>', 'how many to list for each word', numeric, DEFAULT_SIMILAR)
    .addHelpText('after', '\nExample:\n  zhpipe similar vectors.bin 经济 北京 -n 5')
    .action(run);
}

async function run(file: string, words: string[], { top }: { top: number }): Promise<void> {
  const vectors = await readVectors(file);
  const missing = words.filter((word) => !vectors.words.includes(word));
  const lines = words.filter((word) => !missing.includes(word))
    .flatMap((word) => similarWords(vectors, word, top).map((near) => `${word}\t${near.word}\t${near.cosine.toFixed(4)}\n`));
  await writeWholeFile('-', [lines.join('')]);
  if (missing.length > 0) throw new ZhpipeError('BAD_INPUT', missingWords(missing), { position: { file } });
}
