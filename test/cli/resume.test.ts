import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { fixture, scratch } from '../command.js';

const GOOD = fixture('treebank.conllu').repeat(30);
const BAD = `${GOOD}1\t半\t_\t_\t_\t_\t0\troot\t_\t_\nnot a row\n\n${GOOD}`;
const CALL = 'convert in -o out.html -o out.huffman.gz';

function interrupted() {
  const folder = scratch({ 'in/a.conllu': GOOD, 'in/b.conllu': BAD });
  expect(folder.zhpipe(CALL)).toMatchObject({ status: 1, stderr: expect.stringMatching(/b\.conllu, line \d+.*--resume/s) });
  return folder;
}

function expectUnbrokenResult({ zhpipe, read, path, folder }, flags = '') {
  expect(zhpipe(`${CALL} --resume${flags}`)).toMatchObject({ status: 0, stderr: expect.stringContaining('resuming') });
  expect(readdirSync(folder)).toEqual(['in', 'out.html', 'out.huffman.gz']);
  zhpipe(`convert in -o whole.html -o whole.huffman${flags}`);
  expect(read('out.html') === read('whole.html')).toBe(true);
  expect(gunzipSync(readFileSync(path('out.huffman.gz'))).toString()).toBe(read('whole.huffman'));
}

it('goes on after a bad line is mended', () => {
  const folder = interrupted();
  folder.write('in/b.conllu', GOOD + GOOD);
  expectUnbrokenResult(folder);
});

it('goes on by skipping the bad line', () => {
  expectUnbrokenResult(interrupted(), ' --on-error skip');
});

it('refuses other options or changed input, and can still go on afterwards', () => {
  const folder = interrupted();
  const refusal = (status: number) => ({ status, stderr: expect.stringContaining('cannot resume') });
  expect(folder.zhpipe(`${CALL} --resume --encoding gbk`)).toMatchObject(refusal(2));
  // The same length, in the last sentence before the bad one.
  folder.write('in/b.conllu', GOOD.replace(/punct(?!.*punct)/s, 'punkt') + GOOD);
  expect(folder.zhpipe(`${CALL} --resume`)).toMatchObject(refusal(1));
  rmSync(folder.path('in/b.conllu'));
  expect(folder.zhpipe(`${CALL} --resume`)).toMatchObject(refusal(1));
  folder.write('in/b.conllu', GOOD);
  expectUnbrokenResult(folder);
});

it('goes on after a kill, from a pipe too, and counts what was skipped once', async () => {
  const { start, zhpipe, path, read } = scratch();
  const call = 'convert -f conllu -o out.huffman --on-error skip';
  const input = `bad\n\n${GOOD}`;
  const child = start(call);
  child.stdin.write(input);
  await vi.waitUntil(() => existsSync(path('out.huffman.resume')), { timeout: 60_000 });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(existsSync(path('out.huffman'))).toBe(false);
  expect(zhpipe(`${call} --resume`, input + GOOD).stderr).toMatch(/resuming.*\n.*skipped 1 /);
  expect(read('out.huffman')).toBe(fixture('treebank.huffman').repeat(60));
});

it('goes on after the disk ran out of room, with the output among the input files', () => {
  const { shell, read } = scratch({ 'a.conllu': GOOD });
  expect(shell('ulimit -f 12; zhpipe convert . -o out.huffman')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot write'),
  });
  expect(shell('zhpipe convert . -o out.huffman --resume').stderr).toContain('resuming');
  expect(read('out.huffman')).toBe(fixture('treebank.huffman').repeat(30));
});

it('starts afresh with no checkpoint', () => {
  const { zhpipe, read } = scratch({ 'out.words.partial': 'left over' });
  expect(zhpipe('convert -f words -o out.words --resume', '一 二').status).toBe(0);
  expect(read('out.words')).toBe('一 二\n');
});

it('starts afresh if another run has replaced a partial file', () => {
  const { zhpipe, write, read, path } = interrupted();
  write('in/b.conllu', GOOD);
  write('out.huffman.gz.partial', 'x'.repeat(100_000));
  expect(zhpipe(`${CALL} --resume`)).toMatchObject({ status: 0, stderr: '' });
  expect(gunzipSync(readFileSync(path('out.huffman.gz'))).toString()).toBe(fixture('treebank.huffman').repeat(60));
  expect(read('out.html')).toMatch(/<\/html>\n$/);
});
