import { ZhpipeError, type Position } from '../errors.js';

/** The standard name of a WHATWG encoding label. */
export function encodingName(label = 'utf-8'): string {
  try {
    const { encoding } = new TextDecoder(label);
    // Node's gbk decoder refuses the four-byte characters that WHATWG's accepts.
    return encoding === 'gbk' ? 'gb18030' : encoding;
  } catch (cause) {
    throw new ZhpipeError(
      'BAD_OPTION',
      `unknown encoding "${label}". Use a WHATWG label, such as utf-8, gbk, big5 or utf-16le.`,
      { cause },
    );
  }
}

export function undecodable(encoding: string, position: Position): ZhpipeError {
  const remedy = 'Name the right encoding with --encoding (such as gbk, big5 or utf-16le), or mend the line.';
  return new ZhpipeError('BAD_ENCODING', `the bytes are not valid ${encoding}. ${remedy}`, { position });
}
