import { ZhpipeError } from '../errors.js';

/** Rewords a decoding error, for a file that `--encoding` does not apply to. Any other error is returned as it is. */
export function withEncodingRemedy(error: unknown, reason: string): unknown {
  if (!(error instanceof ZhpipeError) || error.code !== 'BAD_ENCODING') return error;
  return new ZhpipeError('BAD_ENCODING', reason, { position: error.position, cause: error });
}
