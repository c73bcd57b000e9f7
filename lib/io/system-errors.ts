import { getSystemErrorMap } from 'node:util';
import { ZhpipeError, type Position } from '../errors.js';

const READ_REMEDIES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  EACCES: 'permission denied. Make it readable.',
  EISDIR: 'it is a folder. Name a file.',
};

const WRITE_REMEDIES: Record<string, string> = {
  ENOENT: 'its folder does not exist. Create the folder first.',
  EACCES: 'permission denied. Choose another place.',
  EISDIR: 'it is a folder. Name a file.',
  ENOSPC: 'the disk is full (no space left on device). Free some space, or write elsewhere.',
  EDQUOT: 'the disk quota is full. Free some space, or write elsewhere.',
  EFBIG: 'the file is too large for this disk or its limits. Write elsewhere, or to a .gz file.',
};

export function readError(cause: unknown, position: Position): ZhpipeError {
  if (cause instanceof ZhpipeError) return cause;
  const { code, message } = cause as NodeJS.ErrnoException;
  if (code?.startsWith('Z_')) {
    return new ZhpipeError('BAD_INPUT', `the gzip data is damaged (${message}). Copy or compress the file again.`, {
      position,
      cause,
    });
  }
  return new ZhpipeError('IO', `cannot read: ${explain(cause, READ_REMEDIES)}`, { position, cause });
}

export function writeError(cause: unknown, file: string): ZhpipeError {
  if (cause instanceof ZhpipeError) return cause;
  return new ZhpipeError('IO', `cannot write: ${explain(cause, WRITE_REMEDIES)}`, { position: { file }, cause });
}

/** Whether the program that read our output has gone, as `head` does. */
export function isClosedPipe(error: unknown): boolean {
  const { code } = ((error instanceof ZhpipeError ? error.cause : error) ?? {}) as NodeJS.ErrnoException;
  return code === 'EPIPE';
}

function explain(cause: unknown, remedies: Record<string, string>): string {
  const { code = '', errno = 0, message } = cause as NodeJS.ErrnoException;
  return remedies[code] ?? `${getSystemErrorMap().get(errno)?.[1] ?? message}.`;
}
