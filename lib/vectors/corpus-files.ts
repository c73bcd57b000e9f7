import { isUtf8, transcode } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import { oneOf } from '../errors.js';
import { INPUT_FORMATS, inputFormatOf, type InputFormat } from '../formats/index.js';
import { bytesOf } from '../formats/spool.js';
import type { Block } from '../io/blocks.js';
import { listFiles } from '../io/files.js';
import { inputName } from '../io/input.js';
import { decodeLines } from '../io/lines.js';
import type { Job } from '../parallel/job.js';
import { modelOptionsOf } from '../parallel/loaded-stages.js';
import { fromPlain } from '../parallel/plain-error.js';
import { TASKS_PER_WORKER, workerCount } from '../parallel/pool.js';
import { blockBytesFor, Runner } from '../parallel/runner.js';
import { readUnlimitedBlocks } from './long-lines.js';
import type { Word2vecOptions } from './options.js';
import type { Spool } from './spool.js';

const RAW_FORMATS: InputFormat[] = ['text', 'jsonl', 'json'];
const UNTAGGED_FORMATS: InputFormat[] = [...RAW_FORMATS, 'words', 'huffman', 'brackets'];

/** Reads files into `spool`. Whatever is not yet `words` goes through the same job as `zhpipe -t words`, on all the workers. */
export async function spoolFiles(paths: readonly string[], options: Word2vecOptions, spool: Spool, afterBlock: () => void): Promise<void> {
  const from = options.from === undefined ? undefined : oneOf('input format', options.from, INPUT_FORMATS);
  const threads = workerCount(options.workers);
  const runners = new Map<InputFormat, Runner>();
  /** Each block's words, in the input's order. */
  const pending: Promise<string>[] = [];
  const spoolOldest = async (): Promise<void> => {
    spool.addLines(await pending.shift()!);
    afterBlock();
  };
  const enqueue = (words: Promise<string>): void => {
    words.catch(() => {}); // awaited in its turn
    pending.push(words);
  };

  try {
    for (const [index, path] of listFiles(paths).entries()) {
      const format = from ?? inputFormatOf(path) ?? 'text';
      const job = wordsJob(format, options);
      const isReady = format === 'words' && !options.joinNames;
      if (!isReady && !runners.has(format)) {
        runners.set(format, await Runner.start(job, threads, 0, (error) => enqueue(Promise.reject(error))));
      }
      const source = { format, file: inputName(path), fileNumber: index + 1, field: options.field };
      for await (const block of readUnlimitedBlocks(path, source, options.encoding, blockBytesFor(job, format))) {
        enqueue(isReady ? decoded(block) : converted(block, runners.get(format)!));
        if (pending.length > 2 * TASKS_PER_WORKER * threads) await spoolOldest();
        // Lets the workers' answers in.
        await setImmediate();
      }
    }
    while (pending.length > 0) await spoolOldest();
  } finally {
    await Promise.all([...runners.values()].map((runner) => runner.close()));
  }
}

function wordsJob(format: InputFormat, options: Word2vecOptions): Job {
  const { joinNames, field } = options;
  return {
    inputFormats: [format],
    stages: joinNames && UNTAGGED_FORMATS.includes(format) ? ['segment', 'tag'] : RAW_FORMATS.includes(format) ? ['segment'] : [],
    models: modelOptionsOf(options),
    outputs: [{ format: 'words', isGzip: false }],
    writing: { joinNames, field },
    skipsFaults: false,
  };
}

async function decoded(block: Block): Promise<string> {
  if (block.encoding === 'utf-8' && isUtf8(block.bytes)) return fromUtf8(block.bytes);
  return decodeLines(block, block.source.file).map((line) => {
    if (typeof line !== 'string') throw line;
    return `${line}\n`;
  }).join('');
}

async function converted(block: Block, runner: Runner): Promise<string> {
  const { outputs: [words], faults: [fault] } = await runner.run(block);
  if (fault) throw fromPlain(fault);
  return words.map(bytesOf).map(fromUtf8).join('');
}

/** For Chinese, several times quicker than decoding it directly. */
const fromUtf8 = (bytes: Uint8Array): string => (bytes.length === 0 ? '' : transcode(bytes, 'utf8', 'utf16le').toString('utf16le'));
