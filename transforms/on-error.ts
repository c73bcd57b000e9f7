import { oneOf, type ZhpipeError } from '../lib/errors.js';

export interface ErrorOptions {
  /**
   * What to do with a bad record. `stop` (the default) destroys the stream with its error.
   * A function is given the error, and `skip` makes it a process warning; with either, the stream goes on without that record.
   */
  onError?: 'stop' | 'skip' | ((error: ZhpipeError) => void);
}

/** Returns if the stream is to go on. */
export type FaultHandler = (error: ZhpipeError) => void;

export function faultHandler({ onError = 'stop' }: ErrorOptions): FaultHandler {
  if (typeof onError === 'function') return onError;
  if (oneOf('onError action', onError, ['stop', 'skip']) === 'skip') return (error) => process.emitWarning(error);
  return (error) => {
    throw error;
  };
}
