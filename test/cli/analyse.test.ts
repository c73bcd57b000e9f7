import { cpSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { packagePath } from '../../lib/package-files.js';
import { fixture, scratch } from '../command.js';

it('writes in one pass what separate runs write', () => {
  const { zhpipe, read } = scratch({ 'news.txt': fixture('news.txt') });
  zhpipe('news.txt -o a.words -o a.huffman -o a.braces -o a.conllx');
  for (const format of ['words', 'huffman', 'braces', 'conllx'])
    expect(read(`a.${format}`)).toBe(zhpipe(`news.txt -t ${format}`).stdout);
});

it('loads only the stages that its outputs need', () => {
  const { zhpipe, path } = scratch();
  cpSync(packagePath('models', 'news'), path('pack'), { recursive: true });
  rmSync(path('pack/attach.bin'));
  expect(zhpipe('--model pack -t huffman', '天气很好').status).toBe(0);
  expect(zhpipe('--model pack', '天气很好')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^zhpipe: the pack "pack" is damaged: attach.*\n$/),
  });
});

it('passes the other fields of JSON Lines and of an array through exactly', () => {
  const record = '{"id":9007199254740993,"doc":{"body":"𠀀好"},"price":1.50}';
  const { zhpipe } = scratch({ 'a.jsonl': record, 'a.json': `[\n${record.replaceAll(',', ',\n  ')}\n]`, 'dict.txt': '𠀀好' });
  const { stdout } = zhpipe('a.jsonl a.json -t jsonl --field doc.body --into zh --offsets codepoints --dict dict.txt');
  const lines = stdout.trimEnd().split('\n');
  expect(lines.map((line) => line.slice(0, record.length + 5))).toEqual(Array(2).fill(`${record.slice(0, -1)},"zh":`));
  expect(JSON.parse(lines[1]).zh).toMatchObject([{ tokens: [{ form: '𠀀好', start: 0, end: 2 }] }]);
});

it('names the bad element of an array, and keeps a foreign field', () => {
  const { stdout, stderr } = scratch().zhpipe(
    '-f json -t jsonl --on-error skip',
    '[{"text":"好","sentences":2},{"body":"好"},{"text":"好"}]',
  );
  expect(stderr).toMatch(/standard input, record 1: .*--into.*\n.*record 2: .*--field.*\n.*skipped 2 /);
  expect(JSON.parse(stdout).text).toBe('好');
});

it('stops or skips at bad bytes on the way from bytes to words too', () => {
  const { zhpipe } = scratch({ 'a.txt': Buffer.concat([Buffer.from('一\n\n'), Buffer.of(0xff), Buffer.from('\n三')]) });
  expect(zhpipe('--fast -t words a.txt')).toMatchObject({
    status: 1,
    stdout: '一\n\n',
    stderr: expect.stringContaining('a.txt, line 3'),
  });
  expect(zhpipe('--fast -t words a.txt --on-error skip')).toMatchObject({ status: 0, stdout: '一\n\n三\n' });
  expect(zhpipe('--fast -t words --encoding gbk', Buffer.from('d6d0b9fa', 'hex')).stdout).toBe('中国\n');
});

it('takes a dictionary from a pipe', () => {
  const { shell } = scratch({ 'a.txt': '今天下大雨\n'.repeat(30_000) });
  expect(shell('zhpipe -t words --workers 2 --dict <(echo 天下大) a.txt | uniq').stdout).toBe('今 天下大 雨\n');
});

it('refuses to resume with a changed dictionary', () => {
  const { zhpipe, write } = scratch({ 'a.txt': Buffer.from('e4b8800aff', 'hex'), 'dict.txt': '天下' });
  const call = '--fast --dict dict.txt a.txt -o a.words --resume';
  expect(zhpipe(call).status).toBe(1);
  write('dict.txt', '天上');
  expect(zhpipe(call)).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot resume') });
});
