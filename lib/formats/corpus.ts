import { oneOf, ZhpipeError } from '../errors.js';
import { inputName } from '../io/input.js';
import { readLines } from '../io/lines.js';
import type { Sentence, TextRecord } from '../record.js';
import { badInput } from './faults.js';
import { createParser, INPUT_FORMATS, inputFormatOf, type FormatOptions, type InputFormat } from './index.js';
import { isBlank, splitAtSpaces } from './spacing.js';

export interface CorpusOptions extends FormatOptions {
  /** The default is what the extension names, or else what the first lines look like. */
  format?: string;
  /** For a file whose extension and look both leave it open. */
  fallback?: InputFormat;
  encoding?: string;
}

export interface RecordLot {
  format: InputFormat;
  records: TextRecord[];
}

const SAMPLE_LINES = 200;

/** The sentences of an annotated file, in lots. A line of `words`, `tagged` or `braces` is one sentence. Nothing is derived. */
export async function* readCorpus(path: string, options: CorpusOptions = {}): AsyncGenerator<Sentence[]> {
  for await (const { records } of readAnnotated(path, options)) {
    const sentences = records.flatMap((record) => record.sentences!);
    // Learning never writes these lines back, and they would keep the file's whole text in memory.
    for (const sentence of sentences) sentence.conll = undefined;
    if (sentences.length > 0) yield sentences;
  }
}

/** As `readCorpus`, but in records, which know their lines. */
export async function* readAnnotated(path: string, options: CorpusOptions = {}): AsyncGenerator<RecordLot> {
  const file = inputName(path);
  let format = options.format === undefined ? inputFormatOf(path) : oneOf('input format', options.format, INPUT_FORMATS);
  if (format === 'text' || format === 'json') {
    const remedy = 'Name a format such as conllu, tagged or jsonl.';
    throw new ZhpipeError('BAD_OPTION', `${file} is read as ${format}, but annotated sentences are needed. ${remedy}`);
  }
  let parser;
  let lineNumber = 0;
  for await (const lines of readLines(path, { encoding: options.encoding })) {
    format ??= formatByLook(lines, file, options.fallback);
    if (!format) {
      lineNumber += lines.length;
      continue;
    }
    parser ??= createParser(format, { ...options, file });
    const records: TextRecord[] = [];
    for (const line of lines) {
      const record = parser.push(line, ++lineNumber);
      if (record) records.push(withWords(record));
    }
    yield { format, records };
  }
  const last = parser?.end();
  if (last) yield { format: format!, records: [last] };
}

function withWords(record: TextRecord): TextRecord {
  if (!record.sentences && !isBlank(record.text)) {
    throw badInput('this record has no analysis. Give a file that zhpipe wrote.', record.place);
  }
  record.sentences ??= [];
  return record;
}

/** Corpora mostly come as `.txt`, and the annotated formats look nothing like each other. Undefined if all lines are blank. */
function formatByLook(lines: string[], file: string, fallback?: InputFormat): InputFormat | undefined {
  const sample = lines.filter((line) => !isBlank(line)).slice(0, SAMPLE_LINES).map((line) => line.trim());
  if (sample.length === 0) return undefined;
  const most = (items: string[], pattern: RegExp): boolean => 2 * items.filter((item) => pattern.test(item)).length > items.length;
  const tokens = sample.flatMap(splitAtSpaces);
  const hasBraces = lines.some((line) => /(?:^|\s)\{(?!\/)(?!\s*\})/.test(line) && /\S\}/.test(line));

  if (most(sample, /^\{\s*"/)) return 'jsonl';
  if (sample.some((line) => /^# ?(?:text|sent_id) ?=|\tSpaceAfter=No/.test(line))) return 'conllu';
  if (most(sample, /^\d+\t(?:[^\t]*\t){6}|^[^\t]+\t[^\t]+\t\d+(?:\t[^\t]+)?$/)) return 'conllx';
  if (most(sample, /[；;]\d[\d ]*。?$/)) return 'huffman';
  if (most(tokens, /.\/[^/]+$/)) return hasBraces ? 'braces' : 'tagged';
  if (most(sample, /^\[.*\]$/)) return 'brackets';
  if (!most(sample, /\S\s+\S/) || tokens.join('').length > 6 * tokens.length) {
    if (fallback) return fallback;
    throw badInput('this looks like raw text, but annotated sentences are needed. Give such a file, or name its format.', { file });
  }
  return hasBraces ? 'braces' : 'words';
}
