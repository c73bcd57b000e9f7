import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { listFiles, writeWholeFile } from '../../lib/io/files.js';
import { Output } from '../../lib/io/output.js';
import { scratch } from '../command.js';

it('lists nested folders in sorted order, without hidden files or loops', () => {
  const { folder, path } = scratch({ 'b.txt': '', 'a/z.txt': '', 'a/b/c.txt': '', '.DS_Store': '', '.git/x': '' });
  symlinkSync(folder, path('a/up'));
  expect(listFiles([folder]).map((file) => relative(folder, file))).toEqual(['a/b/c.txt', 'a/z.txt', 'b.txt']);
});

it('leaves an earlier file as it was when writing fails', async () => {
  const { folder, path, read } = scratch({ 'a.txt': 'old' });
  const failing = function* () {
    yield 'new';
    throw new Error('halfway');
  };
  await expect(writeWholeFile(path('a.txt'), failing())).rejects.toThrow('halfway');
  expect(read('a.txt')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.txt']);
});

it('writes gzip, goes through a link, and keeps a private file private', async () => {
  const { path } = scratch({ 'real.gz': 'old' });
  chmodSync(path('real.gz'), 0o600);
  symlinkSync(path('real.gz'), path('link.gz'));
  await writeWholeFile(path('link.gz'), ['一', Buffer.from('二')]);
  expect(gunzipSync(readFileSync(path('real.gz'))).toString()).toBe('一二');
  expect(lstatSync(path('link.gz')).isSymbolicLink()).toBe(true);
  expect(statSync(path('real.gz')).mode & 0o777).toBe(0o600);
});

it("does not publish another run's unfinished file", async () => {
  const { path, read } = scratch();
  const [first, second] = [Output.open(path('a.txt')), Output.open(path('a.txt'))];
  await second.write(Buffer.from('second'));
  expect(() => first.finish()).toThrow(/another run/);
  first.discard();
  second.finish();
  expect(read('a.txt')).toBe('second');
});
