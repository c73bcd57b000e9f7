import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packagePath } from '../lib/package-files.js';

export const MAIN = packagePath('dist', 'cli', 'main.js');
export const fixture = (name: string) => readFileSync(packagePath('fixtures', name), 'utf8');

/** A folder that holds `files` and lasts for one test, with ways to run the built command in it. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'zhpipe-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const options = { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 100_000 } as const;
  return {
    folder,
    path,
    write,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    /** `args` is split at spaces. */
    zhpipe: (args: string, input: string | Uint8Array = '') =>
      spawnSync(process.execPath, [MAIN, ...args.split(' ')], { ...options, input }),
    /** The script can call `zhpipe`. */
    shell: (script: string) =>
      spawnSync('bash', ['-c', `zhpipe() { "$0" "$MAIN" "$@"; }; ${script}`, process.execPath], {
        ...options,
        env: { ...process.env, MAIN },
      }),
    start(args: string) {
      const child = spawn(process.execPath, [MAIN, ...args.split(' ')], { cwd: folder });
      child.stdin.on('error', () => {});
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}
