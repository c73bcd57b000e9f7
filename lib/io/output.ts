import {
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  ftruncateSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { ZhpipeError } from '../errors.js';
import { STANDARD_STREAM } from './input.js';
import { writeError } from './system-errors.js';

/** Where the bytes of `path` are kept until they are complete: beside the file itself, if `path` is a link. */
export const partialPath = (path: string): string => `${targetOf(path)}.partial`;

const targetOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** Whether `path` is standard output, a device or a pipe, which get their bytes at once and cannot be replaced. */
export function isStream(path: string): boolean {
  if (path === STANDARD_STREAM || /^\/dev\/(std|fd\/)/.test(path)) return true;
  return existsSync(path) && !statSync(path).isFile();
}

/** A place to write to. A file appears under its name only at `finish`; until then an earlier one stays as it was. */
export class Output {
  private constructor(
    readonly path: string,
    private descriptor: number | undefined,
    readonly partial: string | undefined,
    public size: number,
  ) {}

  /** With `keepBytes`, goes on after that many bytes of the partial file that an earlier run left. */
  static open(path: string, keepBytes?: number): Output {
    if (path === STANDARD_STREAM) return new Output(path, undefined, undefined, 0);
    try {
      if (isStream(path)) return new Output(path, openSync(path, 'a'), undefined, 0);
      const partial = partialPath(path);
      if (keepBytes === undefined) rmSync(partial, { force: true });
      const descriptor = openSync(partial, 'a');
      if (keepBytes !== undefined) ftruncateSync(descriptor, keepBytes);
      if (existsSync(path)) fchmodSync(descriptor, statSync(path).mode | 0o200);
      return new Output(path, descriptor, partial, keepBytes ?? 0);
    } catch (cause) {
      throw writeError(cause, path);
    }
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (bytes.length === 0) return;
    try {
      if (this.path !== STANDARD_STREAM) writeFileSync(this.descriptor!, bytes);
      else
        await new Promise<void>((resolve, reject) => process.stdout.write(bytes, (error) => (error ? reject(error) : resolve())));
      this.size += bytes.length;
    } catch (cause) {
      throw writeError(cause, this.path === STANDARD_STREAM ? 'standard output' : this.path);
    }
  }

  finish(): void {
    if (this.partial && !this.ownsPartial()) {
      throw new ZhpipeError('IO', 'another run is writing this file, or its partial copy was removed. Run again.', {
        position: { file: this.path },
      });
    }
    try {
      this.close();
      if (this.partial) renameSync(this.partial, targetOf(this.path));
    } catch (cause) {
      throw writeError(cause, this.path);
    }
  }

  discard(): void {
    if (this.ownsPartial()) rmSync(this.partial!);
    this.close();
  }

  /** Leaves the partial file where it is. */
  close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  private ownsPartial(): boolean {
    if (!this.partial || this.descriptor === undefined) return false;
    return statSync(this.partial, { throwIfNoEntry: false })?.ino === fstatSync(this.descriptor).ino;
  }
}
