// Files and failures, through `convert`, which shares all of them with the main job and needs no model.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { fixture, scratch } from '../command.js';

const WORDS = 'convert -f words -t words';
const numbered = (count: number) => Array.from({ length: count }, (_, line) => `第 ${line} 行 的 文字\n`).join('');
const badSecondLine = Buffer.concat([Buffer.from('一\n'), Buffer.from('d6d0', 'hex'), Buffer.from('\n三\n')]);

describe('input', () => {
  it('comes from files, folders, gzip and standard input, in order', () => {
    const { zhpipe } = scratch({
      'z.txt': '\ufeff一 二\r\n\r\n三',
      'in/b/x.txt.gz': gzipSync('五\n'),
      'in/a.txt': '四\r',
      'in/empty.txt': '',
    });
    expect(zhpipe(`${WORDS} z.txt in -`, '六').stdout).toBe('一 二\n\n三\n四\n五\n六\n');
  });

  it('takes each format from its extension, and numbers and names the files', () => {
    const { stdout } = scratch({ 'a.words': '\n一 二\n', 'b.tagged.gz': gzipSync('三/m\n') }).zhpipe(
      'convert a.words b.tagged.gz',
    );
    expect(stdout.match(/^# (newdoc|sent_id).*/gm)).toEqual([
      '# newdoc id = a.words',
      '# sent_id = 1-2-1',
      '# newdoc id = b.tagged.gz',
      '# sent_id = 2-1-1',
    ]);
  });

  it('stops at bytes that do not decode, with their place and the flag', () => {
    const { zhpipe } = scratch();
    expect(zhpipe(WORDS, badSecondLine)).toMatchObject({
      status: 1,
      stdout: '一\n',
      stderr: expect.stringMatching(/^zhpipe: standard input, line 2: .*--encoding.*\n$/),
    });
    expect(zhpipe(`${WORDS} --encoding gbk`, Buffer.from('d6d020cec4', 'hex')).stdout).toBe('中 文\n');
  });

  it('reports, counts and skips bad lines and damaged files when asked to', () => {
    const { zhpipe } = scratch({
      'a.txt': badSecondLine,
      'b.gz': gzipSync('四\n五').subarray(0, -4),
      'c.txt': `${'x'.repeat(2 ** 23 + 1)}\n六\n`,
    });
    const { status, stdout, stderr } = zhpipe(`${WORDS} --on-error skip a.txt b.gz c.txt`);
    expect([status, stdout]).toEqual([0, '一\n三\n四\n六\n']);
    expect(stderr).toMatch(
      /a\.txt, line 2.*\n.*b\.gz, line 2: the gzip.*\n.*c\.txt, line 1: the line is longer than 8 MiB.*\n.*skipped 3 /,
    );
  });

  it('is refused at a line over 8 MiB without waiting for its end', async () => {
    const child = scratch().start(WORDS);
    child.stdin.write(Buffer.alloc(2 ** 23 + 1, 'x'));
    expect(await once(child, 'exit')).toEqual([1, null]);
  });

  it('is answered line by line', async () => {
    const child = scratch().start(WORDS);
    for (const line of ['一 二\n', '三\n']) {
      child.stdin.write(line);
      expect(String(await once(child.stdout, 'data'))).toBe(line);
    }
  });
});

describe('output', () => {
  it('goes to several files in one pass, the same for any number of workers', () => {
    const { zhpipe, path, read, folder } = scratch({ 'in.conllu': fixture('treebank.conllu').repeat(600) });
    for (const workers of [1, 3])
      expect(zhpipe(`convert in.conllu --workers ${workers} -t braces -o ${workers}.huffman.gz -o ${workers}.txt`).status).toBe(
        0,
      );
    expect(gunzipSync(readFileSync(path('1.huffman.gz'))).toString() === fixture('treebank.huffman').repeat(600)).toBe(true);
    expect(readFileSync(path('3.huffman.gz')).equals(readFileSync(path('1.huffman.gz')))).toBe(true);
    expect(read('3.txt') === fixture('treebank.braces').repeat(600)).toBe(true);
    expect(readdirSync(folder)).toEqual(['1.huffman.gz', '1.txt', '3.huffman.gz', '3.txt', 'in.conllu']);
  });

  it('is valid when the input is empty', () => {
    const { zhpipe, path, read } = scratch();
    zhpipe('convert -f words -o a.words.gz -o a.html');
    expect(spawnSync('gzip', ['-dc', path('a.words.gz')], { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
    expect(read('a.html')).toMatch(/^<!DOCTYPE html>.*<\/html>\n$/s);
  });

  it('leaves an earlier file as it was when the run fails', () => {
    const { zhpipe, read, path } = scratch({ 'old.words': '旧\n' });
    expect(zhpipe(`${WORDS} -o old.words -o new.words`, badSecondLine).status).toBe(1);
    expect([read('old.words'), existsSync(path('new.words'))]).toEqual(['旧\n', false]);
  });

  it('is refused if it is also an input, under any name', () => {
    const { shell, read, path } = scratch({ 'in/a.words': '一\n' });
    symlinkSync(path('in/a.words'), path('link.words'));
    for (const call of ['in/a.words -o in/a.words', 'in -o link.words', '-o in/a.words < link.words', 'in >> in/a.words']) {
      expect(shell(`zhpipe ${WORDS} ${call}`)).toMatchObject({ status: 2, stderr: expect.stringContaining('is also an input') });
    }
    expect(read('in/a.words')).toBe('一\n');
  });

  it('ends quietly at a closed pipe', () => {
    const { shell } = scratch({ 'a.txt': numbered(50_000) });
    expect(shell(`set -o pipefail; zhpipe ${WORDS} a.txt | head -1`)).toMatchObject({
      status: 0,
      stdout: numbered(1),
      stderr: '',
    });
  });

  it.runIf(existsSync('/dev/full'))('says when the disk is full', () => {
    for (const call of ['> /dev/full', '-o /dev/full']) {
      const { status, stderr } = scratch().shell(`echo 一 | zhpipe ${WORDS} ${call}`);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^zhpipe: .*the disk is full.*\n$/)]);
    }
  });

  it('drops marks and stopwords, and joins names', () => {
    const { zhpipe } = scratch({ 'stop.txt': '\ufeff的\r\n' });
    const { stdout } = zhpipe(
      'convert -f tagged -t words --drop-marks --stopwords stop.txt --join-names',
      '林/nr 小雨/nr 的/u 书/n 。/w\n。/w\n',
    );
    expect(stdout).toBe('林小雨 书\n\n');
  });
});

it('fails the run when a worker dies', async () => {
  const { shell, path } = scratch({ 'die.cjs': "if (!require('node:worker_threads').isMainThread) process.exit(9);" });
  const { status, stderr } = shell(`yes '一 二' | NODE_OPTIONS='--require ./die.cjs' zhpipe ${WORDS} --workers 2 -o a.words`);
  expect([status, stderr, existsSync(path('a.words'))]).toEqual([1, expect.stringContaining('a worker thread died'), false]);
});

it.each([
  ['-t xml', /conllu, conllx, huffman/],
  ['--fats', /Did you mean --fast.*Choose from: .*--sentence-per-line/s],
  ['convert --workers 0', /whole number/],
  ['convert --encoding klingon', /utf-8, gbk/],
  ['--model nowhere', /news, ud/],
  ['convert --resume', /-o/],
  ['convert --drop-marks', /-t words/],
  ['convert --field body', /-f jsonl/],
  ['convert -o a.words -o ./a.words', /twice/],
])('refuses the call "%s" with status 2 and the remedy', (call, remedy) => {
  expect(scratch().zhpipe(call)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(remedy) });
});

it('has help with examples, for itself and for each command that it lists', () => {
  const { zhpipe } = scratch();
  const { stdout } = zhpipe('--help');
  expect(stdout).toContain('Examples:');
  const commands = stdout.split('Commands')[1].match(/(?<=^ {2})\w+/gm);
  expect(commands).toContain('convert');
  for (const command of commands) expect(zhpipe(`${command} --help`).stdout).toContain(`Usage: zhpipe ${command}`);
});

it.runIf(process.platform === 'linux' && spawnSync('script', ['-V']).status === 0)(
  'shows a bar and a summary on a terminal',
  () => {
    const { shell } = scratch({ 'a.txt': numbered(1000) });
    const onTerminal = (command: string) => shell(`script -qec "${command.replace('zhpipe', '$0 $MAIN')}" /dev/null`).stdout;
    expect(onTerminal(`(cat a.txt; sleep 1; cat a.txt) | zhpipe ${WORDS} -o b.words`)).toMatch(/2,000 lines, [\d.]+ kB, in /);
    expect(onTerminal(`zhpipe ${WORDS} a.txt -o b.words`)).toMatch(/\[[#-]{20}\] \d+% .*B\/s .* left/);
  },
);

describe('long records', () => {
  it('give the same bytes from a worker, and through gzip, as from one thread', () => {
    const line = `${fixture('news.txt').replaceAll('\n', '').repeat(56)}\n`;
    const { shell } = scratch({ 'long.txt': line.repeat(4) });
    const { stdout } = shell(`
      zhpipe long.txt --fast --workers 1 -o one.conllx -o one.tagged
      zhpipe long.txt --fast --workers 2 -o two.conllx.gz -o two.tagged
      zcat two.conllx.gz | cmp - one.conllx && cmp one.tagged two.tagged && cut -f 2 one.conllx | tr -d '\\n'`);
    expect(Buffer.byteLength(line)).toBeGreaterThan(160 * 1024);
    expect(stdout === line.repeat(4).replace(/\s/g, '')).toBe(true);
  });

  it('come out whole when their output waits compressed', () => {
    const text = fixture('news.txt').replaceAll('\n', '').repeat(56);
    const { shell, read } = scratch({ 'long.txt': `${text}\n`.repeat(2) });
    expect(shell('zhpipe long.txt --fast --workers 2 -t jsonl -o - -o out.jsonl -o out.jsonl.gz > piped && zcat out.jsonl.gz | cmp - out.jsonl && cmp piped out.jsonl').status).toBe(0);
    for (const line of read('out.jsonl').trimEnd().split('\n')) {
      expect(line.length).toBeGreaterThan(2 ** 21);
      const forms = JSON.parse(line).sentences.flatMap(({ tokens }) => tokens.map(({ form }) => form));
      expect(forms.join('').replace(/\s/g, '') === text.replace(/\s/g, '')).toBe(true);
    }
  });

  it('are skipped alone when a stage refuses them', () => {
    const { zhpipe } = scratch({ 'a.braces': `天/n 亮/v\n{${Array(1001).fill('山/n').join(' ')}}\n雨/n 停/v\n` });
    expect(zhpipe('a.braces -t huffman')).toMatchObject({ status: 1, stdout: '天 亮；1\n', stderr: expect.stringMatching(/line 2: .* over 1000 words/) });
    expect(zhpipe('a.braces -t huffman --on-error skip')).toMatchObject({ status: 0, stdout: '天 亮；1\n雨 停；1\n' });
  });
});
