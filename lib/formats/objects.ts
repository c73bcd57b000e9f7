import type { Place, TextRecord } from '../record.js';
import { hasAddedFields, offsetConverter, plainSentence, restoreSentences, type AnalysedSentence } from './analysis.js';
import { badInput, quoted, sentencesFor } from './faults.js';
import type { FormatOptions } from './types.js';

export const DEFAULT_FIELD = 'text';
export const DEFAULT_INTO = 'sentences';

type Fields = Record<string, unknown>;

/** The record of an object, with any earlier analysis in it restored. A bare string is taken as the text. */
export function recordOfObject(value: unknown, place: Place, options: FormatOptions = {}): TextRecord {
  const { field = DEFAULT_FIELD, into = DEFAULT_INTO } = options;
  if (typeof value === 'string') return { text: value, place, sentences: undefined };
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw badInput(`the record is ${kindOf(value)}. Give an object with the text in its ${quoted(field)} field.`, place);
  }
  const fields = value as Fields;
  const text = valueAt(fields, field);
  if (text === undefined) {
    const present = Object.keys(fields).slice(0, 10).map(quoted).join(', ') || 'none';
    throw badInput(`the record has no field ${quoted(field)} (it has ${present}). Name the text's field with --field.`, place);
  }
  if (typeof text !== 'string') {
    throw badInput(`the field ${quoted(field)} is ${kindOf(text)}, not text. Mend it, or name another with --field.`, place);
  }

  const earlier = Object.hasOwn(fields, into) ? fields[into] : undefined;
  const sentences = restoreSentences(earlier, text, place);
  const isReplaceable = sentences && !hasAddedFields(earlier as AnalysedSentence[]);
  return { text, place, sentences, source: { fields, json: undefined, analysisField: isReplaceable ? into : undefined } };
}

/** A new object with the record's other fields, shaped as in `jsonl`. */
export function objectOfRecord(record: TextRecord, options: FormatOptions = {}): Fields {
  const into = resultField(record, options);
  const convert = offsetConverter(record, options);
  const sentences = sentencesFor('object', record).map((sentence) => plainSentence(sentence, convert));
  return { ...(record.source?.fields ?? { [DEFAULT_FIELD]: record.text }), [into]: sentences };
}

/** The name of the result's field. Refuses one that holds something else. */
export function resultField({ source, place }: TextRecord, { into = DEFAULT_INTO }: FormatOptions): string {
  const isTaken = source ? Object.hasOwn(source.fields, into) && source.analysisField !== into : into === DEFAULT_FIELD;
  if (isTaken) {
    const remedy = 'Name another for the result with --into.';
    throw badInput(`the record has a field ${quoted(into)} of its own, which would be lost. ${remedy}`, place);
  }
  return into;
}

function valueAt(fields: Fields, path: string): unknown {
  // Flattened exports have keys with dots in them.
  if (fields[path] !== undefined) return fields[path];
  return path.split('.').reduce<unknown>((value, key) =>
    (typeof value === 'object' && value ? (value as Fields)[key] : undefined), fields);
}

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'object') return Array.isArray(value) ? 'an array' : 'an object';
  return `a ${typeof value}`;
}
