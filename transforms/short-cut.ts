// When `readText`, a Transform that segments and `writeWords` are piped straight into each other, nothing can see the records
// between them. So they take the command's short cut from bytes to bytes: no tags, and no object for a line, a sentence or a word.
import type { Block } from '../lib/io/blocks.js';

/** What `readText` gives in place of a block's records. The block is valid UTF-8. */
export class RawLines {
  constructor(readonly block: Block) {}
}

/** What `writeWords` is given in place of them. */
export class FinishedWords {
  constructor(readonly bytes: Uint8Array) {}
}

export type ShortCut = typeof RawLines | typeof FinishedWords;
