import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ZhpipeError } from '../errors.js';
import { packagePath } from '../package-files.js';
import type { Fold } from '../text/fold.js';
import { decodePart, encodePart, type Part } from './part.js';

export const PACK_FORMAT = 1;
export const SHIPPED_PACKS = ['news', 'ud'];
const DEFAULT_PACK = 'news';
const MANIFEST = 'pack.json';

/** `text` holds the character table; `fast` is the linear segmenter; the rest are the stages. */
export type PartName = 'text' | 'segment' | 'fast' | 'tag' | 'coordinate' | 'split' | 'attach';

/** The labels that a part reads or writes, kept in the manifest so that they are known without loading it. */
export interface Labels {
  xpos?: string[];
  upos?: string[];
  deprels?: string[];
}

export interface PartEntry {
  sha256: string;
  method?: string;
  labels?: Labels;
}

interface Manifest {
  format: number;
  parts: Partial<Record<PartName, PartEntry>>;
}

const checksum = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

const folderOf = (name: string): string => (SHIPPED_PACKS.includes(name) ? packagePath('models', name) : resolve(name));

/** Every change to a pack replaces this file. */
export const manifestPath = (name = DEFAULT_PACK): string => join(folderOf(name), MANIFEST);

/** A folder of checksummed parts, each read only when it is asked for. */
export class Pack {
  private cachedFold?: Fold;

  private constructor(readonly name: string, readonly folder: string, readonly parts: Manifest['parts']) {}

  /** `name` is a shipped pack or a path. */
  static open(name = DEFAULT_PACK): Pack {
    const folder = folderOf(name);
    if (!existsSync(join(folder, MANIFEST))) {
      throw new ZhpipeError('BAD_OPTION', `there is no pack "${name}". Choose ${SHIPPED_PACKS.join(', ')}, or a folder made by "zhpipe train".`);
    }
    let manifest: Manifest | null;
    try {
      manifest = JSON.parse(new TextDecoder().decode(readFileSync(join(folder, MANIFEST)))) as Manifest | null;
    } catch (cause) {
      throw damaged(name, MANIFEST, cause);
    }
    if (manifest?.format === undefined) throw damaged(name, MANIFEST);
    if (manifest.format !== PACK_FORMAT) {
      throw new ZhpipeError('BAD_PACK', `the pack "${name}" has format version ${manifest.format}, and this zhpipe reads version ${PACK_FORMAT}. Upgrade zhpipe.`);
    }
    if (!manifest.parts?.text) throw damaged(name, MANIFEST);
    return new Pack(name, folder, manifest.parts);
  }

  /** A new pack in `folder`, with only its character table. */
  static create(folder: string, fold: Fold): Pack {
    mkdirSync(folder, { recursive: true });
    const pack = new Pack(folder, resolve(folder), {});
    pack.write('text', { config: {}, arrays: { fold } });
    return pack;
  }

  get fold(): Fold {
    return (this.cachedFold ??= this.read('text').arrays.fold as Fold);
  }

  read<Config>(part: PartName): Part<Config> {
    const entry = this.parts[part];
    if (!entry) {
      throw new ZhpipeError('BAD_PACK', `the pack "${this.name}" has no ${part} model. Train one with "zhpipe train", or choose another pack.`);
    }
    let bytes: Buffer;
    try {
      bytes = readFileSync(join(this.folder, `${part}.bin`));
    } catch (cause) {
      throw damaged(this.name, `${part}.bin`, cause);
    }
    if (checksum(bytes) !== entry.sha256) throw damaged(this.name, `${part}.bin`);
    return decodePart(bytes);
  }

  write(part: PartName, content: Part, details: Omit<PartEntry, 'sha256'> = {}): void {
    const bytes = encodePart(content);
    this.parts[part] = { ...details, sha256: checksum(bytes) };
    replaceFile(join(this.folder, `${part}.bin`), bytes);
    replaceFile(join(this.folder, MANIFEST), `${JSON.stringify({ format: PACK_FORMAT, parts: this.parts }, null, 1)}\n`);
  }
}

/** Readers see the old file or the new one, never half of either. */
export function replaceFile(path: string, content: Buffer | string): void {
  writeFileSync(`${path}.partial`, content);
  renameSync(`${path}.partial`, path);
}

function damaged(name: string, file: string, cause?: unknown): ZhpipeError {
  return new ZhpipeError('BAD_PACK', `the pack "${name}" is damaged: ${file} is missing or has changed. Install, copy or train the pack again.`, { cause });
}
