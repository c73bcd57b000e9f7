import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { packageVersion } from '../io/version.js';
import { replaceFile } from '../pack/pack.js';

export const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

export const defaultFolder = (): string => join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'zhpipe', 'folds');

/** The result of `work`, which runs only if `folder` has none for this key and this version of zhpipe. */
export async function kept<Result>(folder: string, key: unknown, work: () => Promise<Result>): Promise<Result> {
  const path = join(folder, `${digest([packageVersion(), key])}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as Result;
  const result = await work();
  mkdirSync(folder, { recursive: true });
  replaceFile(path, JSON.stringify(result));
  return result;
}
