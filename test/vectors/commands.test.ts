import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readVectors } from '../../lib/vectors/index.js';
import { scratchFiles, topicLines, TOPICS } from './helpers.js';

const file = scratchFiles();
const zhpipe = (args, input = '') => spawnSync(process.execPath, ['dist/cli/main.js', ...args], { input, encoding: 'utf8' });
const rowsOf = (text) => text.trimEnd().split('\n').map((line) => line.split('\t'));

describe('the vector commands', () => {
  it('go from a pipe to vectors, similar words and features', () => {
    const text = topicLines(5000).map((words) => `${words.join(' ')}\n`).join('');
    const training = zhpipe(['word2vec', '-f', 'words', '--dim', '8', '--sample', '0', '--workers', '2', '-o', file('v.bin')], text);
    expect(training).toMatchObject({ status: 0, stdout: '', stderr: '' });

    const similar = zhpipe(['similar', file('v.bin'), '虎', '猫', '-n', '5']);
    expect(rowsOf(similar.stdout).map(([, word]) => word).sort()).toEqual(TOPICS[0].slice(1).sort());
    expect(similar).toMatchObject({ status: 1, stderr: expect.stringContaining('no vector for "虎"') });

    const [header, ...rows] = rowsOf(zhpipe(['features', file('v.bin'), '--clusters', '3']).stdout);
    expect(header).toEqual(['word', 'vector', 'binary', 'cluster', 'similar']);
    expect(rows.map((row) => row.map((cell) => cell.split(' ').length))).toEqual(Array(18).fill([1, 8, 8, 1, 5]));
    for (const topic of TOPICS) expect(new Set(rows.filter(([word]) => topic.includes(word)).map((row) => row[3])).size).toBe(1);
  });

  it.each([[[]], [['--fast', '--drop-marks', '--join-names']]])('segment raw text as -t words does: %j', async (flags) => {
    const dict = ['--dict', file('dict.txt', '量子 计算机 5 n\n')];
    const text = file('raw.txt', `${readFileSync('fixtures/news.txt', 'utf8')}\n记者王小明参观了量子 计算机。\n`);
    expect(zhpipe(['word2vec', text, ...flags, ...dict, '--min-count', '1', '-o', file('raw.vec')]).stderr).toBe('');
    const words = zhpipe([text, '-t', 'words', ...flags, ...dict]).stdout.trim().split(/\s+/);
    expect((await readVectors(file('raw.vec'))).words.sort()).toEqual([...new Set(words)].sort());
    expect(words).toContain('量子_计算机');
  });

  it.each([
    [['--dim', 'many'], 2, /Give a number/],
    [['--window', '0'], 2, /window must be a whole number/],
    [['-f', 'word'], 2, /Choose from: text, words/],
    [['-f', 'words'], 1, /lower --min-count/],
    [['-f', 'words', '-o', file('missing/v.txt')], 1, /folder does not exist/],
    [[file('in.words', '山\n'), '-o', file('in.words')], 2, /also an input/],
  ])('refuse %j, and write nothing', (args, status, message) => {
    expect(zhpipe(['word2vec', '-o', file('no.txt'), ...args], '山 水\n')).toMatchObject({ status, stderr: expect.stringMatching(message) });
    expect([file('no.txt'), file('no.txt.partial')].some(existsSync)).toBe(false);
  });
});
