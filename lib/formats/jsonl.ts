import type { Place, Sentence, TextRecord } from '../record.js';
import { offsetConverter } from './analysis.js';
import { badInput, sentencesFor } from './faults.js';
import { aroundMember } from './json-source.js';
import { DEFAULT_FIELD, recordOfObject, resultField } from './objects.js';
import { flat, remembered } from './remembered.js';
import { spooled, type Written } from './spool.js';
import { huffmanCodes } from './trees.js';
import type { FormatOptions } from './types.js';

/** The record of one JSON value: a line of JSON Lines, or an element of an array. Its spelling is kept for the output. */
export function recordOfJson(json: string, place: Place, options: FormatOptions = {}): TextRecord {
  // Files joined by `cat` bring their BOMs along, which `trim` removes.
  json = json.trim();
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    const cause = (error as Error).message.replace(/, (?:\.\.\.)?".*$| in JSON(?= at)/s, '');
    throw badInput(`this is not JSON (${cause}). Put one whole object on each line, or use -f json for an array.`, place);
  }
  const record = recordOfObject(value, place, options);
  // A raw line break in JSON can only be layout.
  if (record.source) record.source.json = json.includes('\n') || json.includes('\r') ? json.replace(/[\r\n]\s*/g, '') : json;
  return record;
}

export function writeJsonl(record: TextRecord, options: FormatOptions = {}): Written {
  const into = resultField(record, options);
  const convert = offsetConverter(record, options);
  const sentences = sentencesFor('jsonl', record);
  const { source } = record;
  const json = source
    ? (source.json ?? jsonOfFields(source.fields, record.place))
    : `{"${DEFAULT_FIELD}":${JSON.stringify(record.text)}}`;
  const [before, after] = source?.analysisField === into
    ? aroundMember(json, into)
    : [`${json.slice(0, -1)}${json === '{}' ? '' : ','}${JSON.stringify(into)}:`, '}'];
  return spooled(sentences, (sentence, index) => (index > 0 ? ',' : '') + sentenceJson(sentence, convert), `${before}[`, `]${after}\n`);
}

/** Database drivers give 64-bit ids as BigInt, which JSON.stringify refuses. */
function jsonOfFields(fields: Record<string, unknown>, place: Place): string {
  const marker = `bigint ${Math.random()} `;
  try {
    const json = JSON.stringify({ ...fields }, (_, value: unknown) => (typeof value === 'bigint' ? marker + value : value));
    return json.split(`"${marker}`).map((piece, index) => (index > 0 ? piece.replace('"', '') : piece)).join('');
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw badInput(`the object cannot be written as JSON (${cause}). Use toObjects() for it.`, place);
  }
}

/** Gives what JSON.stringify would for `plainSentence`, without making the objects. */
function sentenceJson(sentence: Sentence, convert?: (offset: number) => number): string {
  const { text, start, starts, ends, xpos, upos, heads, deprels, gapDepths } = sentence;
  const textJson = JSON.stringify(text);
  const needsEscapes = textJson.length > text.length + 2;
  const end = start + text.length;
  let json = `{"text":${textJson},"start":${convert ? convert(start) : start},"end":${convert ? convert(end) : end}`;
  for (let word = 0; word < starts.length; word++) {
    const form = text.slice(starts[word], ends[word]);
    const from = start + starts[word];
    const to = start + ends[word];
    json += word === 0 ? ',"tokens":[{"form":"' : '},{"form":"';
    json += needsEscapes ? JSON.stringify(form).slice(1, -1) : form;
    json += startMember(convert ? convert(from) : from) + endMember(convert ? convert(to) : to);
    if (xpos) json += xposMember(xpos[word]);
    if (upos) json += uposMember(upos[word]);
    if (heads) json += headMember(heads[word]);
    if (deprels) json += deprelMember(deprels[word]);
  }
  json += '}]';
  if (sentence.coordinations) json += `,"coordinations":${JSON.stringify(sentence.coordinations)}`;
  if (gapDepths) json += gapDepths.length > 0 ? `,"huffman":["${huffmanCodes(gapDepths).join('","')}"]` : ',"huffman":[]';
  return json + (sentence.cut ? ',"cut":true}' : '}');
}

const startMember = remembered((offset: number) => flat('","start":', offset));
const endMember = remembered((offset: number) => flat(',"end":', offset));
const headMember = remembered((head: number) => flat(',"head":', head));
const [xposMember, uposMember, deprelMember] = ['xpos', 'upos', 'deprel'].map((key) =>
  remembered((label: string) => label && flat(`,"${key}":`, JSON.stringify(label))));
