import type { Command } from 'commander';
import { refuseOverwrite, writeWholeFile } from '../lib/io/files.js';
import { DEFAULT_CLUSTERS, featureTable, wordFeatures, type FeatureOptions } from '../lib/vectors/features.js';
import { readVectors } from '../lib/vectors/vector-file.js';
import { numeric } from './numeric.js';

export function define(command: Command): void {
  command
    .description("Write a table of each word's vector, binarised vector, k-means cluster and five nearest words.")
    .argument('<vectors>', "a file in word2vec's text format, or its binary one (.bin)")
    .option('-o, --output <file>', 'tab-separated values; - is standard output', '-')
    .option('--clusters <n>', 'how many clusters; the paper tries 100 to 3000', numeric, DEFAULT_CLUSTERS)
    .option('--seed <n>', 'decides the clusters', numeric, 1)
    .addHelpText('after', '\nExample:\n  zhpipe features vectors.bin --clusters 3000 -o features.tsv')
    .action(run);
}

async function run(file: string, { output, ...options }: FeatureOptions & { output: string }): Promise<void> {
  refuseOverwrite([output], [file]);
  // Lazy, so that an output that cannot be opened is refused before the work.
  async function* table(): AsyncGenerator<string> {
    yield* featureTable(await wordFeatures(await readVectors(file), options));
  }
  await writeWholeFile(output, table());
}
