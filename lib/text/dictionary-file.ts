import { withEncodingRemedy } from '../io/encoding-remedy.js';
import { readLines } from '../io/lines.js';

export interface Entry {
  word: string;
  /** '' if the line gives none. */
  tag: string;
}

const JIEBA_TAGS = ('a ad ag an b c d df dg e eng f g h i j k l m mg mq n ng nr nrfg nrt ns nt nw nx nz o p q r rg rr rz s t tg '
  + 'u ud ug uj ul uv uz v vd vg vi vn vq w x xc y z zg PER LOC ORG TIME').split(' ');

const FREQUENCY = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const LATIN_TAG = /^[A-Za-z][\w-]*$/;
const MAY_BE_EXPORTED = /[,;"\0]/;
const HAS_HAN = /\p{sc=Han}/u;

/** The entries of dictionaries in jieba's format, in lots. `packTags` help to tell a tag from the last part of a word. */
export async function* readEntries(paths: readonly string[], packTags: readonly string[]): AsyncGenerator<Entry[]> {
  const knownTags = new Set([...JIEBA_TAGS, ...packTags]);
  for (const path of paths) {
    try {
      for await (const lines of readLines(path)) {
        yield lines.map((line) => parseEntry(line, knownTags)).filter(({ word }) => word !== '');
      }
    } catch (error) {
      throw withEncodingRemedy(error, 'this dictionary is not UTF-8. Save it as UTF-8.');
    }
  }
}

/** The words alone, as a lexicon needs them. */
export async function readWords(paths: readonly string[], packTags: readonly string[] = []): Promise<string[]> {
  const words: string[] = [];
  for await (const entries of readEntries(paths, packTags)) for (const { word } of entries) words.push(word);
  return words;
}

/** `word [frequency] [tag]`, where the word may hold spaces. The frequency is not used. A blank line gives the word ''. */
export function parseEntry(line: string, knownTags: ReadonlySet<string>): Entry {
  let entry = line.trim();
  if (MAY_BE_EXPORTED.test(entry)) entry = withTabs(entry, knownTags);
  const tab = entry.indexOf('\t');
  if (tab >= 0) {
    const fields = entry.slice(tab).trim().split(/\s+/);
    return { word: entry.slice(0, tab).trimEnd(), tag: fields.findLast((field) => !/^[+-]?\d/.test(field)) ?? '' };
  }

  const [rest, last] = splitLastField(entry);
  if (rest === '') return { word: entry, tag: '' };
  if (FREQUENCY.test(last)) return { word: rest, tag: '' };
  const [word, middle] = splitLastField(rest);
  if (word !== '' && FREQUENCY.test(middle)) return { word, tag: last };
  const isTag = knownTags.has(last) || (LATIN_TAG.test(last) && HAS_HAN.test(middle));
  return isTag ? { word: rest, tag: last } : { word: entry, tag: '' };
}

/** A row as spreadsheets save it, quoted or with commas, becomes one with tabs. A word that merely holds such marks stays as it is. */
function withTabs(entry: string, knownTags: ReadonlySet<string>): string {
  const row = entry.replaceAll('\0', '');
  if (/^".*"[\t,;]"[^"]*"$/.test(row)) return row.slice(1, -1).replace(/"[\t,;]"/g, '\t').replaceAll('""', '"');
  if (row.includes('\t')) return row;
  const [, word, rest] = /^(.+?)([,;]\d*[,;][\w-]*)$/.exec(row) ?? /^(.+)([,;]\w*)$/.exec(row) ?? [];
  if (word === undefined) return row;
  const fields = rest.split(/[,;]/).slice(1);
  const last = fields[fields.length - 1];
  const endsInTag = knownTags.has(last) || (fields.length === 2 && LATIN_TAG.test(last));
  const endsInFrequency = /^\d+$/.test(fields[0]) && /^\d*$/.test(last) && /\D$/.test(word);
  return endsInTag || endsInFrequency ? [word.replace(/^"(.*[,;].*)"$/, '$1'), ...fields].join('\t') : row;
}

function splitLastField(text: string): [rest: string, last: string] {
  let at = text.length;
  while (at > 0 && !isSeparator(text.charCodeAt(at - 1))) at--;
  return [text.slice(0, at).trimEnd(), text.slice(at)];
}

const isSeparator = (unit: number): boolean => unit === 0x20 || unit === 0x3000 || unit === 0xa0;
