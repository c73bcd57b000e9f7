import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ZhpipeError } from '../lib/errors.js';
import { inputFormatOf, OUTPUT_STAGES, outputFormatOf } from '../lib/formats/index.js';
import { workFilesOf } from '../lib/io/checkpoint.js';
import { encodingName } from '../lib/io/encoding.js';
import { listFiles, refuseOverwrite } from '../lib/io/files.js';
import { isGzip, STANDARD_STREAM, statsOf } from '../lib/io/input.js';
import { isStream } from '../lib/io/output.js';
import type { Input } from '../lib/io/pieces.js';
import { filtersWords } from '../lib/io/writers.js';
import { packageVersion } from '../lib/io/version.js';
import type { Job } from '../lib/parallel/job.js';
import { modelOptionsOf } from '../lib/parallel/loaded-stages.js';
import { workerCount } from '../lib/parallel/pool.js';
import { blockBytesFor } from '../lib/parallel/runner.js';
import { STAGE_NAMES } from '../lib/stage.js';
import { checkModelOptions } from '../lib/stages.js';
import type { Flags } from './flags.js';

/** A call that has been checked. */
export interface Plan {
  inputs: Input[];
  encoding: string;
  /** The flags that say how every input is read. */
  reading: Pick<Flags, 'from' | 'field'>;
  job: Job;
  /** One for each of the job's outputs. */
  outputPaths: string[];
  threads: number;
  resume: boolean;
}

export function planOf(paths: string[], flags: Flags, { usesModels }: { usesModels: boolean }): Plan {
  const { field, into, offsets, dropMarks, stopwords, joinNames } = flags;
  const encoding = encodingName(flags.encoding);
  const requestedThreads = workerCount(flags.workers);
  const outputPaths = flags.output ?? [STANDARD_STREAM];
  const outputs = outputPaths.map((path) => ({ format: outputFormatOf(path) ?? flags.to, isGzip: isGzip(path) }));
  const needed = [...outputs.flatMap(({ format }) => OUTPUT_STAGES[format]), ...(joinNames ? ['tag'] : [])];
  if (usesModels) checkModelOptions(flags);

  // An input folder may hold what an interrupted run left.
  const workFiles = new Set(
    outputPaths
      .filter((path) => !isStream(path))
      .flatMap(workFilesOf)
      .map((path) => resolve(path)),
  );
  const files = listFiles(paths).filter((path) => !workFiles.has(resolve(path)) || paths.includes(path));
  const formats = files.map((path) => flags.from ?? inputFormatOf(path) ?? 'text');
  const job: Job = {
    inputFormats: [...new Set(formats)],
    stages: usesModels ? STAGE_NAMES.filter((name) => needed.includes(name)) : [],
    models: modelOptionsOf(flags),
    outputs,
    writing: { into, offsets, dropMarks, stopwords, joinNames },
    skipsFaults: flags.onError === 'skip',
  };
  checkCall(flags, job, outputPaths);
  refuseOverwrite([...outputPaths, ...workFiles], [...files, ...wordListsOf(job)]);

  const inputs = files.map((path, index) => ({
    path,
    source: { format: formats[index], file: path === STANDARD_STREAM ? undefined : path, fileNumber: index + 1, field, into },
    blockBytes: blockBytesFor(job, formats[index]),
  }));
  // Every thread reads the word lists for itself, and a pipe can be read only once.
  const threads = wordListsOf(job).every(isRegularFile) ? requestedThreads : 1;
  return { inputs, encoding, reading: { from: flags.from, field }, job, outputPaths, threads, resume: flags.resume ?? false };
}

/** A digest of everything but the input that decides what is written. Threads and the handling of faults do not. */
export function fingerprintOf({ job, encoding, reading, outputPaths }: Plan): string {
  const { stages, models, outputs, writing } = job;
  const parts = stages.length > 0 ? checkModelOptions(models).pack.parts : undefined;
  const settings = [
    packageVersion(),
    encoding,
    reading,
    stages,
    models,
    parts,
    outputs,
    writing,
    outputPaths.map((path) => resolve(path)),
  ];
  const hash = createHash('sha1').update(JSON.stringify(settings));
  for (const path of wordListsOf(job).filter(isRegularFile)) hash.update(readFileSync(path));
  return hash.digest('hex');
}

const wordListsOf = ({ models, writing }: Job): string[] =>
  [models.dict ?? [], models.lexicon ?? [], writing.stopwords ?? []].flat();

const isRegularFile = (path: string): boolean => path !== STANDARD_STREAM && (statsOf(path, 0)?.isFile() ?? false);

/** Refuses flags that would have no effect, since the result would not be what was meant. */
function checkCall(flags: Flags, { inputFormats, outputs }: Job, outputPaths: string[]): void {
  const refuse = (reason: string): never => {
    throw new ZhpipeError('BAD_OPTION', reason);
  };
  const resolved = outputPaths.map((path) => resolve(path));
  const twice = outputPaths.find((_, index) => resolved.indexOf(resolved[index]) < index);
  if (twice) refuse(`the output ${twice} is named twice. Name it once.`);
  if (outputPaths.includes('')) refuse('-o has an empty name. Name a file.');
  if (flags.resume && outputPaths.some(isStream))
    refuse('--resume goes on with files, not with standard output or pipes. Name each with -o.');
  if (filtersWords(flags) && !outputs.some(({ format }) => format === 'words')) {
    refuse('--drop-marks, --stopwords and --join-names work on the words format. Add -t words.');
  }
  if (
    flags.field !== undefined &&
    inputFormats.length > 0 &&
    !inputFormats.some((format) => format === 'json' || format === 'jsonl')
  ) {
    refuse('--field names a field of JSON input, and no input is read as JSON. Add -f jsonl or -f json.');
  }
}
