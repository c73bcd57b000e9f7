import { readdirSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { ZhpipeError } from '../errors.js';
import { isGzip, STANDARD_STREAM, statsOf } from './input.js';
import { Output } from './output.js';
import { readError } from './system-errors.js';

/** Replaces each folder by the files under it, in sorted order and without hidden ones. No paths at all means standard input. */
export function listFiles(paths: readonly string[]): string[] {
  if (paths.length === 0) return [STANDARD_STREAM];
  return paths.flatMap((path) => {
    try {
      return path !== STANDARD_STREAM && statSync(path).isDirectory() ? filesUnder(path, []).sort() : [path];
    } catch (cause) {
      throw readError(cause, { file: (cause as NodeJS.ErrnoException).path ?? path });
    }
  });
}

/** Writes a file that appears only when it is complete, gzipped if its name ends in `.gz`. `-` is standard output. */
export async function writeWholeFile(
  path: string,
  chunks: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const output = Output.open(path);
  const write = async (source: typeof chunks): Promise<void> => {
    for await (const chunk of source) await output.write(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  };
  try {
    if (isGzip(path)) {
      const [{ pipeline }, { createGzip }] = await Promise.all([import('node:stream/promises'), import('node:zlib')]);
      await pipeline(chunks, createGzip(), write);
    } else {
      await write(chunks);
    }
    output.finish();
  } catch (error) {
    output.discard();
    throw error;
  }
}

/** Refuses an output that is one of the inputs, under any name. */
export function refuseOverwrite(outputs: readonly string[], inputs: readonly string[]): void {
  const read = new Set(inputs.map((path) => regularFileId(path, 0)));
  for (const path of outputs) {
    const id = regularFileId(path, 1);
    if (id === undefined || !read.has(id)) continue;
    const name = path === STANDARD_STREAM ? 'standard output' : `the output ${path}`;
    throw new ZhpipeError('BAD_OPTION', `${name} is also an input. Write to another file, outside the input folders.`);
  }
}

const idOf = (stats: Stats): string => `${stats.dev}:${stats.ino}`;

function regularFileId(path: string, standardDescriptor: 0 | 1): string | undefined {
  const stats = statsOf(path, standardDescriptor);
  return stats?.isFile() ? idOf(stats) : undefined;
}

function filesUnder(folder: string, ancestors: string[]): string[] {
  const id = idOf(statSync(folder));
  if (ancestors.includes(id)) return []; // a link back up
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = statsOf(path, 0);
      if (stats?.isDirectory()) return filesUnder(path, [...ancestors, id]);
      // A broken link stays in the list, so that reading it is reported.
      return !stats || stats.isFile() ? [path] : [];
    });
}
