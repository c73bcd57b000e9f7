import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../pack/pack.js';
import { decodePart, encodePart, type Part } from '../pack/part.js';
import type { TrainingJob } from './job.js';

interface Envelope {
  /** A digest of all that the run depends on. */
  fingerprint: string;
  config: unknown;
}

/** The state of an unfinished build, in a folder beside its output. */
export class Checkpoints {
  constructor(readonly folder: string) {}

  /** A saved state is loaded only by a run with the same `inputs`. */
  slot(name: string, inputs: unknown): TrainingJob['checkpoint'] & { isStale(): boolean } {
    const path = join(this.folder, `${name}.bin`);
    const fingerprint = createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
    const read = (): Part<Envelope> | undefined => (existsSync(path) ? decodePart(readFileSync(path)) : undefined);
    return {
      isStale: () => (read()?.config.fingerprint ?? fingerprint) !== fingerprint,
      load<Config>() {
        const saved = read();
        return saved?.config.fingerprint === fingerprint ? { config: saved.config.config as Config, arrays: saved.arrays } : undefined;
      },
      save: ({ config, arrays }) => {
        mkdirSync(this.folder, { recursive: true });
        replaceFile(path, encodePart({ config: { fingerprint, config } satisfies Envelope, arrays }));
      },
    };
  }

  get isEmpty(): boolean {
    return !readdirSync(this.folder).some((file) => file.endsWith('.bin'));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
