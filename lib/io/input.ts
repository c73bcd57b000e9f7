import { createReadStream, fstatSync, statSync, type Stats } from 'node:fs';
import type { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';

export const STANDARD_STREAM = '-';
const CHUNK_BYTES = 2 ** 20;
const GZIP_CHUNK_BYTES = 2 ** 18;

export const isGzip = (path: string): boolean => /\.gz$/i.test(path);

/** What messages call the input at `path`. */
export const inputName = (path: string): string => (path === STANDARD_STREAM ? 'standard input' : path);

/** The bytes of a file or of `-`, unpacked if its name ends in `.gz`. */
export async function* readBytes(path: string, onUnpack?: (storedBytes: number) => void): AsyncGenerator<Buffer> {
  yield* isGzip(path) ? gunzipped(openStream(path, GZIP_CHUNK_BYTES), onUnpack) : openStream(path, CHUNK_BYTES);
}

/** Undefined where there is nothing to look at; whoever opens the path reports why. */
export function statsOf(path: string, standardDescriptor: 0 | 1): Stats | undefined {
  try {
    return path === STANDARD_STREAM ? fstatSync(standardDescriptor) : statSync(path);
  } catch {
    return undefined;
  }
}

function openStream(path: string, chunkBytes: number): Readable {
  const stats = statsOf(path, 0);
  // A folder of small files should not cost a large buffer each.
  const highWaterMark = stats?.isFile() ? Math.min(chunkBytes, Math.max(stats.size, 2 ** 12)) : 2 ** 16;
  if (path !== STANDARD_STREAM) return createReadStream(path, { highWaterMark });
  return stats?.isFile() || stats?.isDirectory() ? createReadStream('', { fd: 0, autoClose: false, highWaterMark }) : process.stdin;
}

/** Unlike `pipeline`, gives all that was unpacked before a fault, so a truncated file yields the same lines on every run. */
async function* gunzipped(source: Readable, onUnpack?: (storedBytes: number) => void): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: GZIP_CHUNK_BYTES });
  const feed = async (): Promise<void> => {
    for await (const chunk of source) await new Promise((written) => gunzip.write(chunk, written));
    gunzip.end();
  };
  feed().catch((error: Error) => gunzip.destroy(error));
  try {
    for await (const chunk of gunzip) {
      onUnpack?.(gunzip.bytesWritten);
      yield chunk;
    }
  } catch (error) {
    const buffered = gunzip.read() as Buffer | null;
    if (buffered) yield buffered;
    throw error;
  } finally {
    source.destroy();
  }
}
