import type { Transform, TransformCallback } from 'node:stream';
import { ZhpipeError } from '../lib/errors.js';
import { checkFormatOptions, objectOfRecord, type FormatOptions, type OutputFormat, type Writer } from '../lib/formats/index.js';
import { writeJsonl as jsonlOfRecord } from '../lib/formats/jsonl.js';
import { bytesOf, lumpsOf, type Written } from '../lib/formats/spool.js';
import { orFault } from '../lib/io/blocks.js';
import { filtersWords, loadWriter } from '../lib/io/writers.js';
import type { TextRecord } from '../lib/record.js';
import type { WordFilterOptions } from '../lib/vectors/word-filter.js';
import { BatchTransform } from './batch-transform.js';
import { faultHandler, type ErrorOptions } from './on-error.js';
import type { StreamOptions } from './paced-transform.js';
import { withReaderOptions } from './reader-options.js';
import { FinishedWords, type ShortCut } from './short-cut.js';

export type WriteOptions = StreamOptions & ErrorOptions;
export type WriteWordsOptions = WriteOptions & WordFilterOptions;
export type ResultOptions = WriteOptions & Pick<FormatOptions, 'into' | 'offsets'>;

class FormatWriter extends BatchTransform {
  private writer!: Writer;

  constructor(
    private readonly format: OutputFormat,
    private readonly options: WriteWordsOptions & ResultOptions,
  ) {
    super(`write${format[0].toUpperCase()}${format.slice(1)}`, options, false);
    checkOptions(options);
  }

  override _construct(callback: TransformCallback): void {
    this.settle(
      loadWriter(this.format, this.options).then((writer) => {
        this.writer = writer;
        if (writer.header) this.push(writer.header);
      }),
      callback,
    );
  }

  override _transform(input: TextRecord | FinishedWords, encoding: BufferEncoding, callback: TransformCallback): void {
    if (input instanceof FinishedWords) this.afterBatch(() => this.pushAll([input.bytes]), callback);
    else super._transform(input, encoding, callback);
  }

  protected override shortCut(): ShortCut | undefined {
    return this.format === 'words' && !filtersWords(this.options) ? FinishedWords : undefined;
  }

  protected handle(batch: TextRecord[]): Promise<void> {
    const write = this.format === 'jsonl' ? jsonlOfRecord : this.writer.write;
    return this.pushWritten(resultsOf(batch, write, this.options));
  }

  protected override finish(): Promise<void> {
    return this.pushWritten([this.writer.footer]);
  }

  private async pushWritten(outputs: Written[]): Promise<void> {
    for (const lump of lumpsOf(outputs)) await this.pushAll([bytesOf(lump)]);
  }
}

class ObjectWriter extends BatchTransform {
  constructor(private readonly options: ResultOptions) {
    super('toObjects', options);
    checkOptions(options);
  }

  protected handle(batch: TextRecord[]): Promise<void> {
    return this.pushAll(resultsOf(batch, objectOfRecord, this.options));
  }
}

function checkOptions(options: ResultOptions): void {
  checkFormatOptions(options);
  faultHandler(options);
}

function resultsOf<Result>(
  batch: TextRecord[],
  write: (record: TextRecord, options: FormatOptions) => Result,
  ownOptions: ResultOptions,
): Result[] {
  const results: Result[] = [];
  for (const record of batch) {
    const options = withReaderOptions(record, ownOptions);
    const result = orFault(() => write(record, options));
    if (!(result instanceof ZhpipeError)) results.push(result);
    // That is a fault of the pipeline, and skipping it would lose every record.
    else if (result.code === 'MISSING_STAGE') throw result;
    else faultHandler(options)(result);
  }
  return results;
}

/** A line of words for each record. */
export const writeWords = (options: WriteWordsOptions = {}): Transform => new FormatWriter('words', options);
/** A line of `word/tag` for each record. */
export const writeTagged = (options: WriteOptions = {}): Transform => new FormatWriter('tagged', options);
/** A CoNLL-U block for each sentence. */
export const writeConllu = (options: WriteOptions = {}): Transform => new FormatWriter('conllu', options);
/** A CoNLL-X block for each sentence. */
export const writeConllx = (options: WriteOptions = {}): Transform => new FormatWriter('conllx', options);
/** A line of words and Huffman codes for each sentence. Needs `binarySplit`. */
export const writeHuffman = (options: WriteOptions = {}): Transform => new FormatWriter('huffman', options);
/** A line with the binary tree in square brackets for each sentence. Needs `binarySplit`. */
export const writeBrackets = (options: WriteOptions = {}): Transform => new FormatWriter('brackets', options);
/** A line with coordination spans in braces for each sentence. Needs `tagCoordination`. */
export const writeBraces = (options: WriteOptions = {}): Transform => new FormatWriter('braces', options);
/** A concordance of coordination spans, as TSV. Needs `tagCoordination`. */
export const writeSpans = (options: WriteOptions = {}): Transform => new FormatWriter('spans', options);
/** A line of JSON for each record, with the input's other fields. */
export const writeJsonl = (options: ResultOptions = {}): Transform => new FormatWriter('jsonl', options);
/** One page that draws every sentence. */
export const writeHtml = (options: WriteOptions = {}): Transform => new FormatWriter('html', options);
/** A plain object for each record, shaped as in `jsonl`. */
export const toObjects = (options: ResultOptions = {}): Transform => new ObjectWriter(options);
