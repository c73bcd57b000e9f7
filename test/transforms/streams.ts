import { Readable, type Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Pieces of the given sizes, in turn. They cut through characters. */
export function chunked<Whole extends Buffer | string>(whole: Whole, sizes: number[]): Whole[] {
  const chunks: Whole[] = [];
  for (let at = 0; at < whole.length;) chunks.push(whole.slice(at, (at += sizes[chunks.length % sizes.length])) as Whole);
  return chunks;
}

export async function collect(input: Iterable<unknown> | AsyncIterable<unknown>, ...streams: Transform[]) {
  const outputs = [];
  await pipeline([Readable.from(input), ...streams, async (source) => {
    for await (const output of source) outputs.push(output);
  }]);
  return outputs;
}

export const textOf = async (input: Iterable<unknown> | AsyncIterable<unknown>, ...streams: Transform[]) =>
  Buffer.concat(await collect(input, ...streams)).toString();
