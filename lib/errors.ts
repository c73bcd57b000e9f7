export type ErrorCode =
  | 'BAD_INPUT' // text or a record that cannot be read
  | 'BAD_ENCODING'
  | 'LINE_TOO_LONG'
  | 'BAD_OPTION' // a wrong call: exit status 2
  | 'BAD_PACK'
  | 'MISSING_STAGE'
  | 'IO';

export interface Position {
  file?: string;
  line?: number;
}

/** Every failure that a user can mend. The message gives the place, then the cause and the remedy. */
export class ZhpipeError extends Error {
  override readonly name = 'ZhpipeError';
  readonly position?: Position;

  constructor(readonly code: ErrorCode, readonly reason: string, options: { position?: Position; cause?: unknown } = {}) {
    const { file, line } = options.position ?? {};
    const place = [file, line === undefined ? undefined : `line ${line}`].filter(Boolean).join(', ');
    super(place ? `${place}: ${reason}` : reason, options.cause === undefined ? undefined : { cause: options.cause });
    this.position = options.position && { file, line };
  }
}

/** Returns `value` if it is one of `choices`; else refuses it and lists them. */
export function oneOf<Choice extends string>(what: string, value: string, choices: readonly Choice[]): Choice {
  if ((choices as readonly string[]).includes(value)) return value as Choice;
  throw new ZhpipeError('BAD_OPTION', `unknown ${what} "${value}". Choose from: ${choices.join(', ')}.`);
}
