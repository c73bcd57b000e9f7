import { gunzipSync, gzipSync } from 'node:zlib';

/** Some UTF-8, as it is or as a gzip member. */
export type Lump = Uint8Array | { gzipped: Uint8Array; length: number };

/** A record's output: text or, for a long one, lumps. */
export type Written = string | Lump[];

const LUMP_LENGTH = 2 ** 16;
/** The lumps after so many wait compressed: a line of 1 MB gives 22 MB of jsonl, and each thread may have one. */
const PLAIN_LUMPS = 16;

/** The output of each item in turn. As one string, that of a long line would take several times the memory of its bytes. */
export function spooled<Item>(items: readonly Item[], write: (item: Item, index: number) => string, before = '', after = ''): Written {
  const lumps: Lump[] = [];
  let text = before;
  for (let index = 0; index < items.length; index++) {
    text += write(items[index], index);
    if (text.length < LUMP_LENGTH) continue;
    const bytes = Buffer.from(text);
    lumps.push(lumps.length < PLAIN_LUMPS ? bytes : { gzipped: gzipSync(bytes, { level: 1 }), length: bytes.length });
    text = '';
  }
  return lumps.length > 0 ? [...lumps, Buffer.from(text + after)] : text + after;
}

/** The outputs in as few lumps as can be had without copying any. None is empty. */
export function lumpsOf(outputs: Written[]): Lump[] {
  const lumps: Lump[] = [];
  let texts: string[] = [];
  for (const output of [...outputs, []]) {
    if (typeof output === 'string') {
      texts.push(output);
      continue;
    }
    lumps.push(Buffer.from(texts.join('')), ...output);
    texts = [];
  }
  return lumps.filter((lump) => lump.length > 0);
}

export function bytesOf(lump: Lump): Uint8Array {
  // With a byte to spare, zlib fills one buffer and copies nothing.
  return 'gzipped' in lump ? gunzipSync(lump.gzipped, { chunkSize: lump.length + 1 }) : lump;
}
