// library.js pipeline|annotate|analyse FORMAT FILE [fast]: one of the library's interfaces, as a whole process.
import { createReadStream, readFileSync } from 'node:fs';
import type { Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import * as zhpipe from '../../index.js';

const [way, format, file, fast] = process.argv.slice(2);
const options = { fast: fast === 'fast' };

type Later = 'tagCoordination' | 'binarySplit' | 'dependencyAttach';
const JOBS: Record<string, [stages: Later[], writer: () => Transform]> = {
  words: [[], zhpipe.writeWords],
  tagged: [[], zhpipe.writeTagged],
  braces: [['tagCoordination'], zhpipe.writeBraces],
  huffman: [['tagCoordination', 'binarySplit'], zhpipe.writeHuffman],
  conllu: [['dependencyAttach'], zhpipe.writeConllu],
  jsonl: [['tagCoordination', 'binarySplit', 'dependencyAttach'], zhpipe.writeJsonl],
};
const [later, writer] = JOBS[format];
const chosen = { ...options, tags: format !== 'words', stages: ['segment' as const, ...later] };

if (way === 'analyse') {
  for (const line of readFileSync(file, 'utf8').split('\n')) await zhpipe.analyse(line, chosen);
} else {
  const stages = way === 'annotate' ? [zhpipe.annotate({ ...chosen, workers: 2 })] : [zhpipe.segment(options), ...later.map((name) => zhpipe[name]())];
  await pipeline([createReadStream(file), zhpipe.readText(), ...stages, writer(), process.stdout]);
}
