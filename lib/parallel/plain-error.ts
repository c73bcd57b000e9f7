import { ZhpipeError, type ErrorCode, type Position } from '../errors.js';

/** A ZhpipeError in a form that keeps its fields between threads. */
export interface PlainError {
  code: ErrorCode;
  reason: string;
  position?: Position;
}

export const toPlain = ({ code, reason, position }: ZhpipeError): PlainError => ({ code, reason, position });

export const fromPlain = ({ code, reason, position }: PlainError): ZhpipeError => new ZhpipeError(code, reason, { position });
