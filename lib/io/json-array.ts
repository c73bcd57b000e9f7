import { getManyValues, isMany, none } from 'stream-chain/core';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { ZhpipeError } from '../errors.js';
import { encodingName, undecodable } from './encoding.js';
import { LF, lineTooLong, MAX_LINE_BYTES, type Cutter, type LineBlock, type LineOptions } from './line-cutter.js';

const CLOSING_BRACE = 0x7d;
const PUNCTUATION: Partial<Record<Token['name'], string>> = { startObject: '{', endObject: '}', startArray: '[', endArray: ']' };

/**
 * Turns a JSON array of any size into JSON Lines, a line per element, with every number's digits as they were written.
 * Objects outside an array are records too, since Spark gives the name `.json` to JSON Lines.
 */
export class JsonArrayCutter implements Cutter {
  line = 1;
  private readonly decoder: TextDecoder;
  private readonly maxBytes: number;
  private readonly parse = jsonParser({ jsonStreaming: true, streamValues: false }) as (text: string | typeof none) => unknown;
  private depth = 0;
  /** 1 inside a top-level array, else 0. */
  private recordDepth = 0;
  private record = '';
  private recordBytes = 0;
  private needsComma = false;
  private finished: string[] = [];
  private recordsGiven = 0;

  constructor(
    options: LineOptions = {},
    private readonly file?: string,
  ) {
    this.decoder = new TextDecoder(encodingName(options.encoding), { fatal: true });
    this.maxBytes = options.maxLineBytes ?? MAX_LINE_BYTES;
  }

  *push(chunk: Buffer, blockBytes = 2 ** 16): Generator<LineBlock | ZhpipeError> {
    // The parser gives nothing of a piece that holds a fault, and no place. So a piece ends where a line or a record may.
    for (let start = 0, end = 0, blockStart = 0; start < chunk.length; start = end) {
      const limit = Math.min(start + blockBytes, chunk.length);
      do end++;
      while (end < limit && chunk[end - 1] !== LF && chunk[end - 1] !== CLOSING_BRACE);
      yield* this.read(chunk.subarray(start, end));
      if (end - blockStart >= blockBytes || end === chunk.length) {
        yield* this.takeFinished();
        blockStart = end;
      }
    }
  }

  *end(): Generator<LineBlock | ZhpipeError> {
    yield* this.read();
    yield* this.takeFinished();
  }

  /** Reads one piece, or the end of the input. */
  private *read(piece?: Buffer): Generator<LineBlock | ZhpipeError> {
    let tokens: Token[];
    try {
      tokens = this.tokensOf(piece);
    } catch (error) {
      yield* this.takeFinished();
      throw error;
    }
    const wasTooLong = this.recordBytes > this.maxBytes;
    if (this.depth > 0) this.recordBytes += piece?.length ?? 0;
    if (!wasTooLong && this.recordBytes > this.maxBytes) {
      yield* this.takeFinished();
      this.recordsGiven++;
      yield lineTooLong('record', this.maxBytes, this.file, this.line);
    }
    for (const token of tokens) this.add(token);
  }

  private tokensOf(piece?: Buffer): Token[] {
    const position = { file: this.file, line: this.line };
    let text: string;
    try {
      text = this.decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw undecodable(this.decoder.encoding, position);
    }
    if (text.includes('\n')) this.line++;
    try {
      const tokens = this.parse(piece ? text : none);
      return isMany(tokens) ? (getManyValues(tokens) as Token[]) : [];
    } catch (cause) {
      const fault = piece ? (cause as Error).message.replace(/^Parser (cannot parse input: |has )/, '') : 'it ends too early';
      const record = this.recordsGiven + this.finished.length + 1;
      throw new ZhpipeError('BAD_INPUT', `the JSON is not valid at record ${record}: ${fault}. Mend it there.`, {
        position,
        cause,
      });
    }
  }

  private add(token: Token): void {
    const opens = token.name === 'startObject' || token.name === 'startArray';
    const closes = token.name === 'endObject' || token.name === 'endArray';
    if (this.depth === 0) this.recordDepth = token.name === 'startArray' ? 1 : 0;
    const isOuterBracket = this.recordDepth === 1 && this.depth === (closes ? 1 : 0);
    this.depth += opens ? 1 : closes ? -1 : 0;
    if (isOuterBracket) return;

    const isKept = this.recordBytes <= this.maxBytes;
    if (isKept) this.record += (this.needsComma && !closes ? ',' : '') + sourceOf(token);
    this.needsComma = !opens && token.name !== 'keyValue';
    if (this.depth > this.recordDepth) return;
    if (isKept) this.finished.push(this.record);
    this.record = '';
    this.recordBytes = 0;
    this.needsComma = false;
  }

  private *takeFinished(): Generator<LineBlock> {
    const { finished, recordsGiven } = this;
    if (finished.length === 0) return;
    this.finished = [];
    this.recordsGiven += finished.length;
    yield {
      bytes: Buffer.from(`${finished.join('\n')}\n`),
      encoding: 'utf-8',
      firstLine: recordsGiven + 1,
      lineCount: finished.length,
    };
  }
}

function sourceOf(token: Token): string {
  const { value } = token as { value?: unknown };
  if (token.name === 'numberValue') return value as string;
  return PUNCTUATION[token.name] ?? JSON.stringify(value) + (token.name === 'keyValue' ? ':' : '');
}
