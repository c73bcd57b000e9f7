/** A record's output: text or, for a long one, lumps of UTF-8. */
export type Written = string | Uint8Array[];

const LUMP_LENGTH = 2 ** 16;

/** The output of each item in turn. As one string, that of a long line would take several times the memory of its bytes. */
export function spooled<Item>(items: readonly Item[], write: (item: Item, index: number) => string, before = '', after = ''): Written {
  const lumps: Uint8Array[] = [];
  let text = before;
  for (let index = 0; index < items.length; index++) {
    text += write(items[index], index);
    if (text.length < LUMP_LENGTH) continue;
    lumps.push(Buffer.from(text));
    text = '';
  }
  return lumps.length > 0 ? [...lumps, Buffer.from(text + after)] : text + after;
}

/** The outputs as UTF-8, in as few lumps as can be had without copying any. None is empty. */
export function lumpsOf(outputs: Written[]): Uint8Array[] {
  const lumps: Uint8Array[] = [];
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
