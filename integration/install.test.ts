// These start from the last commit, as a user's clone does.
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { packagePath } from '../lib/package-files.js';
import { fixture, scratch } from '../test/command.js';
import { bash, TSC } from './shell.js';

const JOB = `
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { analyse, annotate, binarySplit, readText, segment, tagCoordination, writeBraces, writeHuffman, type Token } from 'zhpipe';

const stages = [segment(), tagCoordination(), binarySplit()];
await pipeline([createReadStream('news.txt'), readText(), ...stages, writeHuffman(), createWriteStream('b.huffman')]);
await pipeline(createReadStream('news.txt'), readText(), annotate({ workers: 2 }), writeBraces(), createWriteStream('b.braces'));
const tokens: Token[] = (await analyse('天气很好')).sentences[0].tokens;
console.log(tokens.map((token) => token.form).join(''));

// @ts-expect-error The types are real ones, not \`any\`.
export const wrong = () => segment({ fast: 'yes' });
`;

async function expectWorksFrom(spec: string): Promise<void> {
  const { folder, read } = scratch({ 'package.json': '{"type":"module"}', 'news.txt': fixture('news.txt'), 'job.ts': JOB });
  await bash('npm install --no-audit --no-fund "$SPEC" @types/node@20', folder, { SPEC: spec });
  await bash('zhpipe news.txt -o a.conllu -o a.huffman -o a.braces', folder);
  expect(await bash(`${TSC} job.ts && node job.js`, folder)).toBe('天气很好\n');
  expect(read('a.conllu')).toMatch(/^# newdoc id = news\.txt\n[^]*\t0\troot\t/);
  expect([read('b.huffman'), read('b.braces')]).toEqual([read('a.huffman'), read('a.braces')]);
}

it('a fresh clone runs with only results on standard output, and its tarball works elsewhere', async () => {
  const { folder, path } = scratch();
  await bash('git clone --quiet "$CHECKOUT" .', folder, { CHECKOUT: packagePath() });
  const results = await bash('npm start --silent -- fixtures/news.txt', folder);
  expect(results).toMatch(/^# newdoc id/);
  expect(await bash('npx zhpipe fixtures/news.txt', folder)).toBe(results);
  await expectWorksFrom(path((await bash('npm pack --silent', folder)).trim()));
});

it('works when installed from a git URL', () => expectWorksFrom(`git+${pathToFileURL(packagePath())}`));
