// Runs every `sh`, `js` and `ts` example of each page, in order, in one folder per page. `sh no-run` is left out.
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { packagePath } from '../lib/package-files.js';
import { bash, examplesIn, project, TSC } from './shell.js';

const COMMANDS: Record<string, (name: string) => string> = {
  sh: (name) => `source ${name}.sh`,
  js: (name) => `node ${name}.js`,
  ts: (name) => `${TSC} ${name}.ts && node ${name}.js`,
};

const pages = ['README.md', ...readdirSync(packagePath('docs')).filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];

it.each(pages)('the examples of %s run', async (page) => {
  const { folder, write } = project();
  for (const { language, code, line } of examplesIn(page)) {
    expect(language, `${page}:${line} would not be run: fence it as sh, js or ts`).not.toMatch(/^(bash|shell|javascript|typescript)$/);
    if (!COMMANDS[language]) continue;
    write(`line-${line}.${language}`, code);
    await expect.soft(bash(COMMANDS[language](`line-${line}`), folder), `${page}:${line}`).resolves.toBeTypeOf('string');
  }
});
