import { oneOf } from '../errors.js';
import type { Place, Sentence, TextRecord } from '../record.js';
import type { StageName } from '../stage.js';
import { parseBraces, writeBraces } from './braces.js';
import { parseBrackets, writeBrackets } from './brackets.js';
import { ConllParser } from './conll-parser.js';
import { writeConllu, writeConllx } from './conll-writer.js';
import { HTML_FOOTER, HTML_HEADER, writeHtml } from './html/page.js';
import { parseHuffman, writeHuffman } from './huffman.js';
import { recordOfJson, writeJsonl } from './jsonl.js';
import { isBlank } from './spacing.js';
import { SPANS_HEADER, writeSpans } from './spans.js';
import { parseTagged, writeTagged } from './tagged.js';
import type { FormatOptions, Parser, Writer } from './types.js';
import { parseWords, writeWords } from './words.js';

export type { AnalysedSentence, Token } from './analysis.js';
export { recordOfJson } from './jsonl.js';
export { objectOfRecord, recordOfObject } from './objects.js';
export type { FormatOptions, Parser, Writer } from './types.js';

export const INPUT_FORMATS = [
  'text', 'words', 'tagged', 'conllu', 'conllx', 'huffman', 'brackets', 'braces', 'jsonl', 'json',
] as const;
export const OUTPUT_FORMATS = [
  'conllu', 'conllx', 'huffman', 'brackets', 'braces', 'spans', 'words', 'tagged', 'jsonl', 'html',
] as const;
export const OFFSET_UNITS = ['utf16', 'codepoints'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** The stages that each output needs, in the order in which they run. */
export const OUTPUT_STAGES: Record<OutputFormat, readonly StageName[]> = {
  words: ['segment'],
  tagged: ['segment', 'tag'],
  braces: ['segment', 'tag', 'coordinate'],
  spans: ['segment', 'tag', 'coordinate'],
  huffman: ['segment', 'tag', 'coordinate', 'split'],
  brackets: ['segment', 'tag', 'coordinate', 'split'],
  conllu: ['segment', 'tag', 'attach'],
  conllx: ['segment', 'tag', 'attach'],
  jsonl: ['segment', 'tag', 'coordinate', 'split', 'attach'],
  html: ['segment', 'tag', 'coordinate', 'split', 'attach'],
};

// `.txt` names no format: corpora in every line format are saved under it.
const INPUT_ALIASES = new Map([['conll', 'conllx'], ['malt', 'conllx'], ['ndjson', 'jsonl']]);
const OUTPUT_ALIASES = new Map([['ndjson', 'jsonl'], ['htm', 'html']]);

/** The format that a file's extension names, before any `.gz`. */
export const inputFormatOf = (path: string): InputFormat | undefined => formatOf(path, INPUT_FORMATS, INPUT_ALIASES);
export const outputFormatOf = (path: string): OutputFormat | undefined => formatOf(path, OUTPUT_FORMATS, OUTPUT_ALIASES);

function formatOf<Format>(path: string, formats: readonly Format[], aliases: Map<string, string>): Format | undefined {
  const extension = /\.([a-z]+)$/.exec(path.toLowerCase().replace(/\.gz$/, ''))?.[1] ?? '';
  return formats.find((format) => format === (aliases.get(extension) ?? extension));
}

/** Whether records span lines and end at a blank one, so that a block may end only there. Else it may end anywhere. */
export const endsAtBlankLine = (format: InputFormat): boolean => format === 'conllu' || format === 'conllx';

export interface ParserOptions extends FormatOptions {
  file?: string;
  /** The default is 1. */
  fileNumber?: number;
  /** Whether nothing but blank lines came before, in this file. The default is whether the first line pushed is line 1. */
  opensFile?: boolean;
}

/** A parser that may start at any record. For `json`, each "line" is the text of one element, cut out by the caller. */
export function createParser(format: InputFormat, options: ParserOptions = {}): Parser {
  const { file, fileNumber = 1 } = options;
  const placeAt = (line: number): Place => ({ file, fileNumber, line });
  const parser = format === 'conllu' || format === 'conllx' ? new ConllParser(format, placeAt) : lineParser(format, placeAt, options);
  let { opensFile } = options;
  const marked = (record?: TextRecord): TextRecord | undefined => {
    if (opensFile && record && !isBlank(record.text)) [record.opensFile, opensFile] = [true, false];
    return record;
  };
  return {
    push(line, lineNumber) {
      opensFile ??= lineNumber === 1;
      return marked(parser.push(line, lineNumber));
    },
    skip() {
      parser.skip();
    },
    end: () => marked(parser.end()),
  };
}

const SENTENCE_PARSERS: Record<string, (line: string, place: Place) => Sentence | undefined> = {
  words: parseWords, tagged: parseTagged, huffman: parseHuffman, brackets: parseBrackets, braces: parseBraces,
};

function lineParser(format: InputFormat, placeAt: (line: number) => Place, options: FormatOptions): Parser {
  const parseSentence = SENTENCE_PARSERS[oneOf('input format', format, INPUT_FORMATS)];
  const push = (line: string, lineNumber: number): TextRecord | undefined => {
    const place = placeAt(lineNumber);
    if (format === 'text') return { text: line, place, sentences: undefined };
    if (!parseSentence) return isBlank(line) ? undefined : recordOfJson(line, place, options);
    const sentence = parseSentence(line, place);
    return { text: sentence?.text ?? '', place, sentences: sentence ? [sentence] : [] };
  };
  return { push, skip() {}, end: () => undefined };
}

export function createWriter(format: OutputFormat, options: FormatOptions = {}): Writer {
  checkFormatOptions(options);
  const plain = (write: Writer['write']): Writer => ({ header: '', write, footer: '' });
  const writers: Record<OutputFormat, Writer> = {
    words: plain(writeWords),
    tagged: plain(writeTagged),
    braces: plain(writeBraces),
    huffman: plain(writeHuffman),
    brackets: plain(writeBrackets),
    conllu: plain(writeConllu),
    conllx: plain(writeConllx),
    jsonl: plain((record) => writeJsonl(record, options)),
    spans: { header: SPANS_HEADER, write: writeSpans, footer: '' },
    html: { header: HTML_HEADER, write: writeHtml, footer: HTML_FOOTER },
  };
  return writers[oneOf('output format', format, OUTPUT_FORMATS)];
}

export function checkFormatOptions({ offsets = 'utf16' }: FormatOptions): void {
  oneOf('offset unit', offsets, OFFSET_UNITS);
}
