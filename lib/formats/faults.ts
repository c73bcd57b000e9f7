import { ZhpipeError, type Position } from '../errors.js';
import type { Sentence, TextRecord } from '../record.js';

const QUOTED_LENGTH = 40;

export function badInput(reason: string, position?: Position): ZhpipeError {
  return new ZhpipeError('BAD_INPUT', reason, { position });
}

/** A piece of the input, made short and printable for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}

export function missingStage(format: string, what: string, transform: string, record: TextRecord): ZhpipeError {
  return new ZhpipeError('MISSING_STAGE', `${format} output needs ${what}. Add ${transform}() before it.`, { position: record.place });
}

export function sentencesFor(format: string, record: TextRecord): Sentence[] {
  if (!record.sentences) throw missingStage(format, 'words', 'segment', record);
  return record.sentences;
}
