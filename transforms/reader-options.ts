import type { FormatOptions } from '../lib/formats/index.js';
import type { TextRecord } from '../lib/record.js';
import type { ErrorOptions } from './on-error.js';

type SharedOptions = ErrorOptions & Pick<FormatOptions, 'into'>;

// `into` and `onError` matter at both ends of a pipeline of objects, and should have to be given only once.
const readerOptions = new WeakMap<TextRecord, SharedOptions>();

export function noteReader(record: TextRecord, options: SharedOptions): TextRecord {
  if (record.source && (options.into ?? options.onError) !== undefined) readerOptions.set(record, options);
  return record;
}

/** A writer's options for one record: its own, and where it has none, those of the record's reader. */
export function withReaderOptions<Options extends SharedOptions>(record: TextRecord, options: Options): Options {
  const reader = record.source && readerOptions.get(record);
  return reader ? { ...options, into: options.into ?? reader.into, onError: options.onError ?? reader.onError } : options;
}
