export const ARRAY_TYPES = { Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Float32Array, Float64Array };
export type PartArray = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** One file of a pack, or a training checkpoint: settings as JSON, and named arrays. */
export interface Part<Config = unknown> {
  config: Config;
  arrays: Record<string, PartArray>;
}

interface Header {
  config: unknown;
  arrays: [name: string, type: keyof typeof ARRAY_TYPES, length: number][];
}

// Bytes: the header's length (32 bits, little-endian), the header as JSON, then each array at a multiple of 8.
const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;

export function encodePart({ config, arrays }: Part): Buffer {
  const entries = Object.entries(arrays);
  const header = Buffer.from(JSON.stringify({
    config,
    arrays: entries.map(([name, array]) => [name, array[Symbol.toStringTag], array.length]),
  } satisfies Header));
  let offset = aligned(4 + header.length);
  const bytes = Buffer.alloc(entries.reduce((size, [, array]) => size + aligned(array.byteLength), offset));
  bytes.writeUInt32LE(header.length);
  header.copy(bytes, 4);
  for (const [, array] of entries) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += aligned(array.byteLength);
  }
  return bytes;
}

/** The arrays are views of `bytes`, not copies. */
export function decodePart<Config>(bytes: Buffer): Part<Config> {
  const headerEnd = 4 + bytes.readUInt32LE(0);
  const header = JSON.parse(bytes.toString('utf8', 4, headerEnd)) as Header;
  const arrays: Part['arrays'] = {};
  let offset = aligned(headerEnd);
  for (const [name, type, length] of header.arrays) {
    arrays[name] = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + offset, length);
    offset += aligned(arrays[name].byteLength);
  }
  return { config: header.config as Config, arrays };
}
