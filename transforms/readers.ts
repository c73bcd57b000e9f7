import { Transform, type TransformCallback } from 'node:stream';
import { ZhpipeError } from '../lib/errors.js';
import { recordOfObject, type FormatOptions, type InputFormat } from '../lib/formats/index.js';
import { BlockCutter, orFault, parseBlock, type Block } from '../lib/io/blocks.js';
import { encodingName } from '../lib/io/encoding.js';
import { isValidUtf8 } from '../lib/io/lines.js';
import type { TextRecord } from '../lib/record.js';
import { faultHandler, type ErrorOptions, type FaultHandler } from './on-error.js';
import { PacedTransform, type StreamOptions } from './paced-transform.js';
import { noteReader } from './reader-options.js';
import { RawLines } from './short-cut.js';

export interface ReadOptions extends StreamOptions, ErrorOptions {
  /** Any WHATWG label, for input in bytes. The default is `utf-8`. */
  encoding?: string;
  /** What errors and outputs call the input. */
  file?: string;
  /** The first part of `sent_id`. The default is 1. */
  fileNumber?: number;
}

export type FieldOptions = Pick<FormatOptions, 'field' | 'into'>;
export type ReadJsonOptions = ReadOptions & FieldOptions;
export type ReadObjectsOptions = StreamOptions & ErrorOptions & FieldOptions;

const BLOCK_BYTES = 2 ** 15;
const ENDS_INSIDE_CHARACTER = /[\ud800-\udbff]$/;

class Reader extends PacedTransform {
  private readonly onFault: FaultHandler;
  private readonly encoding: string;
  private cutter?: BlockCutter;
  private halfCharacter = '';

  constructor(
    private readonly format: InputFormat,
    private readonly options: ReadJsonOptions,
  ) {
    super(options, { readableObjectMode: true, decodeStrings: false });
    this.onFault = faultHandler(options);
    this.encoding = encodingName(options.encoding);
  }

  override _transform(chunk: Buffer | string, _encoding: BufferEncoding, callback: TransformCallback): void {
    this.settle(this.cut(chunk), callback);
  }

  override _flush(callback: TransformCallback): void {
    this.settle(this.cutRest(), callback);
  }

  private async cut(chunk: Buffer | string): Promise<void> {
    const { file, fileNumber = 1, field, into } = this.options;
    // Strings have been decoded already.
    const encoding = typeof chunk === 'string' ? 'utf-8' : this.encoding;
    this.cutter ??= await BlockCutter.create({ format: this.format, file, fileNumber, field, into }, { encoding });
    await this.give(this.cutter.push(typeof chunk === 'string' ? this.bytesOf(chunk) : chunk, BLOCK_BYTES));
  }

  private async cutRest(): Promise<void> {
    if (this.halfCharacter) await this.cut(Buffer.from(this.halfCharacter));
    if (this.cutter) await this.give(this.cutter.end());
  }

  private bytesOf(chunk: string): Buffer {
    const text = this.halfCharacter + chunk;
    this.halfCharacter = ENDS_INSIDE_CHARACTER.test(text.slice(-1)) ? text.slice(-1) : '';
    return Buffer.from(this.halfCharacter ? text.slice(0, -1) : text);
  }

  private async give(blocks: Iterable<Block | ZhpipeError>): Promise<void> {
    for (const block of blocks) {
      if (this.destroyed) return;
      const isRaw =
        this.format === 'text' && this.shortCutAhead() === RawLines && !(block instanceof ZhpipeError) && isValidUtf8(block);
      await this.pushAll(isRaw ? [new RawLines(block)] : this.recordsOf(block));
    }
  }

  private *recordsOf(block: Block | ZhpipeError): Generator<TextRecord> {
    for (const item of block instanceof ZhpipeError ? [block] : parseBlock(block)) {
      if (item instanceof ZhpipeError) this.onFault(item);
      else yield noteReader(item, this.options);
    }
  }
}

/** Raw text: a record for each line. */
export const readText = (options: ReadOptions = {}): Transform => new Reader('text', options);
/** Lines of words with spaces between them. */
export const readWords = (options: ReadOptions = {}): Transform => new Reader('words', options);
/** Lines of `word/tag`. */
export const readTagged = (options: ReadOptions = {}): Transform => new Reader('tagged', options);
/** CoNLL-U: a record for each sentence. */
export const readConllu = (options: ReadOptions = {}): Transform => new Reader('conllu', options);
/** CoNLL-X or Malt-TAB: a record for each sentence. */
export const readConllx = (options: ReadOptions = {}): Transform => new Reader('conllx', options);
/** Lines of words and the Huffman codes of their tree. */
export const readHuffman = (options: ReadOptions = {}): Transform => new Reader('huffman', options);
/** Lines of binary trees in square brackets. */
export const readBrackets = (options: ReadOptions = {}): Transform => new Reader('brackets', options);
/** Lines of tagged words with coordination spans in braces. */
export const readBraces = (options: ReadOptions = {}): Transform => new Reader('braces', options);
/** JSON Lines: a record for each object, with its other fields kept. */
export const readJsonl = (options: ReadJsonOptions = {}): Transform => new Reader('jsonl', options);
/** A JSON array of any size: a record for each element. */
export const readJson = (options: ReadJsonOptions = {}): Transform => new Reader('json', options);

/** Objects, or bare strings: a record for each, with its other fields kept. */
export function readObjects(options: ReadObjectsOptions = {}): Transform {
  const onFault = faultHandler(options);
  let line = 0;
  return new Transform({
    objectMode: true,
    signal: options.signal,
    transform(object: unknown, _encoding, callback): void {
      const record = orFault(() => recordOfObject(object, { fileNumber: 1, line: ++line }, options));
      if (!(record instanceof ZhpipeError)) return callback(null, noteReader(record, options));
      Promise.resolve(record)
        .then(onFault)
        .then(() => callback(), callback);
    },
  });
}
