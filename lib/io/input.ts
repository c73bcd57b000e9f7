import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';

export const STANDARD_STREAM = '-';
const CHUNK_BYTES = 2 ** 18;

export const isGzip = (path: string): boolean => /\.gz$/i.test(path);

/** What messages call the input at `path`. */
export const inputName = (path: string): string => (path === STANDARD_STREAM ? 'standard input' : path);

/** The bytes of a file or of `-`, unpacked if its name ends in `.gz`. `onRead` counts bytes as they are stored. */
export async function* readBytes(path: string, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  if (isGzip(path)) {
    const { createGunzip } = await import('node:zlib');
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
    // Small reads keep `onRead` close to what has been unpacked. A failure reaches the caller through `gunzip`.
    yield* pipeline(counted(createReadStream(path), onRead), gunzip, () => {});
  } else {
    yield* counted(path === STANDARD_STREAM ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES }), onRead);
  }
}

async function* counted(stream: Readable, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    onRead?.(chunk.length);
    yield chunk;
  }
}
