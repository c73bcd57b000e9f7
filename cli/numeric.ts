import { InvalidArgumentError } from 'commander';

/** Parses a flag's number. Its range is for the library to check. */
export function numeric(value: string): number {
  if (value.trim() === '' || Number.isNaN(Number(value))) throw new InvalidArgumentError('Give a number.');
  return Number(value);
}
