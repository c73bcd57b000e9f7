import { execFile } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../lib/package-files.js';
import { MAIN, scratch } from '../test/command.js';

const TSC_FLAGS = '--strict --module nodenext --target es2023 --types node --skipLibCheck';
export const TSC = `"${packagePath('node_modules', '.bin', 'tsc')}" ${TSC_FLAGS}`;

/** Runs a script with the folder's own commands on PATH, and returns its standard output. A failure shows all that it printed. */
export async function bash(script: string, folder: string, env: Record<string, string> = {}): Promise<string> {
  const PATH = join(folder, 'node_modules', '.bin') + delimiter + process.env.PATH;
  const running = promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], {
    cwd: folder,
    env: { ...process.env, PATH, ...env },
    maxBuffer: 2 ** 28,
  });
  running.child.stdin!.end();
  try {
    return (await running).stdout;
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${(error as { stdout: string }).stdout.slice(-2000)}`);
  }
}

/** A scratch folder with a copy of fixtures/, where this checkout can be run and imported as `zhpipe`. */
export function project(): ReturnType<typeof scratch> {
  const folder = scratch({ 'package.json': '{"type":"module"}' });
  cpSync(packagePath('fixtures'), folder.path('fixtures'), { recursive: true });
  mkdirSync(folder.path('node_modules/.bin'), { recursive: true });
  chmodSync(MAIN, 0o755);
  symlinkSync(MAIN, folder.path('node_modules/.bin/zhpipe'));
  symlinkSync(packagePath(), folder.path('node_modules/zhpipe'));
  for (const name of ['stream-chain', '@types'])
    symlinkSync(packagePath('node_modules', name), folder.path(`node_modules/${name}`));
  return folder;
}

export interface Example {
  /** All that follows the opening fence, such as `sh` or `sh no-run`. */
  language: string;
  code: string;
  line: number;
}

export function examplesIn(page: string): Example[] {
  const markdown = readFileSync(packagePath(page), 'utf8');
  return [...markdown.matchAll(/^( *)```(.*)\n([^]*?)^\1```$/gm)].map(({ 1: indent, 2: language, 3: code, index }) => ({
    language: language.trim(),
    code: code.replaceAll(new RegExp(`^${indent}`, 'gm'), ''),
    line: markdown.slice(0, index).split('\n').length,
  }));
}
