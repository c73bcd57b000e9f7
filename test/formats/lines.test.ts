import { describe, expect, it } from 'vitest';
import { formsOf } from '../../lib/record.js';
import { analysesOf, fixture, read, readSentences, write } from './helpers.js';

const convert = (from, to, text) => write(to, read(from, text));
const first = (format, line) => analysesOf(readSentences(format, line)[0]);

describe('words', () => {
  it('keeps blank lines, and takes any white space', () => {
    expect(convert('words', 'words', ' 我们\u3000班\t有 \n\n \n好\n')).toBe('我们 班 有\n\n\n好\n');
  });

  it('puts a space in the text only between Latin words and numbers', () => {
    expect(read('words', '在 New York 住 了 3 年')[0].text).toBe('在New York住了3年');
  });

  it('writes a space inside a word as _', () => {
    expect(convert('conllx', 'words', 'New York\tNR\t0\tROOT')).toBe('New_York\n');
  });
});

describe('tagged', () => {
  it("drops People's Daily's ids and group brackets", () => {
    const lines = convert('tagged', 'tagged', fixture('daily.tagged')).split('\n');
    expect(lines[0]).toBe('青川/ns 大学/n 举行/v 植树/vn 活动/vn');
    expect(lines[2]).toBe('');
    expect(lines[3]).toContain('同/p 省/n 科学院/n 合作/v');
  });

  it.each([
    ['1/2/m //w ·// ///', ['1/2', '/', '·', '/'], ['m', 'w', '/', '/']],
    ['[/w 注/n ]/w [1]/m [x/n', ['[', '注', ']', '[1]', '[x'], ['w', 'n', 'w', 'm', 'n']],
    ['[[青川/ns 大学/n]nt 医院/n]/nt', ['青川', '大学', '医院'], ['ns', 'n', 'n']],
    ['好/_ 的/u', ['好', '的'], ['', 'u']],
  ])('reads %s', (line, forms, xpos) => expect(first('tagged', line)).toMatchObject({ forms, xpos }));

  it('refuses a word with no tag, at its line', () => {
    expect(() => read('tagged', '好/a\n我们/r 班', { file: 'a.txt' })).toThrow(/^a.txt, line 2: "班" is not word\/tag.*-f words/);
  });
});

describe('huffman and brackets', () => {
  const codes = '我们 班 有 许多 外国 学生；2 1 3 7 15\n';
  const brackets = '[[我们 班] [有 [许多 [外国 学生]]]]\n';

  it('are the same tree', () => {
    expect(convert('huffman', 'brackets', codes)).toBe(brackets);
    expect(convert('brackets', 'huffman', brackets)).toBe(codes);
    expect(convert('brackets', 'huffman', '[ [我们 班][有 [许多 [外国 学生] ]]]')).toBe(codes);
  });

  it("take the last semicolon of either width, the paper's full stop, and a lone word", () => {
    expect(convert('huffman', 'huffman', '甲 ； 乙; 2 1。\n\n；；\n')).toBe('甲 ； 乙；2 1\n；；\n');
    expect(convert('brackets', 'brackets', '好\n[好]\n')).toBe('好\n好\n');
  });

  it('keep codes exact beyond 53 bits', () => {
    const expected = Array.from({ length: 70 }, (_, gap) => 2n ** BigInt(gap + 1) - 1n);
    const line = `${'字 '.repeat(70)}字；${expected.join(' ')}\n`;
    expect(convert('brackets', 'huffman', `${'[字 '.repeat(70)}字${']'.repeat(70)}`)).toBe(line);
    expect(() => read('huffman', line.replace(/3\n$/, '2\n'))).toThrow('not a tree');
  });

  it.each([
    ['huffman', '甲 乙', 'Write the words'],
    ['huffman', '甲 乙 丙；1', 'one code for each gap'],
    ['huffman', '甲 乙 丙；1 2', 'not a tree'],
    ['huffman', '甲 乙 丙；1 6', 'not a tree'],
    ['huffman', '甲 乙 丙；1 1', 'not a tree'],
    ['huffman', '甲 乙；x', 'not a tree'],
    ['brackets', '[甲 乙 丙]', 'not a binary tree'],
    ['brackets', '[[甲 乙]]', 'not a binary tree'],
    ['brackets', '[甲 乙] 丙', 'not a binary tree'],
    ['brackets', '[[甲 乙]] 丙', 'not a binary tree'],
    ['brackets', '[]', 'not a binary tree'],
    ['brackets', '[甲 乙', 'never closed'],
    ['brackets', '甲]', 'closes nothing'],
    ['braces', '{甲/n 乙/n', 'never closed'],
    ['braces', '甲/n 乙/n}', 'closes no span'],
    ['braces', '甲/n { } 乙/n', 'no words'],
    ['braces', '{甲/n 和 乙/n}', 'not word/tag'],
  ])('%s refuses %s', (format, line, message) => expect(() => read(format, line)).toThrow(message));
});

describe('braces', () => {
  it.each([
    ['1998-01-001-001/m  {学生/n  和/c  教师/n}  来/v'],
    ['{ 学生/n 和/c 教师/n } 来/v'],
    ['{学生/n和/c 教师/n}来/v'],
    ['{[学生/n 和/c 教师/n]nt} 来/v'],
    ['[{学生/n 和/c 教师/n}]nt 来/v'],
  ])('reads %s as the corpus has it', (line) => {
    expect(convert('braces', 'braces', line)).toBe('{学生/n 和/c 教师/n} 来/v\n');
  });

  it('reads nested and adjacent spans with no tags', () => {
    expect(first('braces', '{{甲 和 乙} 或 1/2} {丙 、 丁}')).toMatchObject({ xpos: undefined, coordinations: [[0, 5], [0, 3], [5, 8]] });
  });

  it('takes a brace that has a tag of its own as a word', () => {
    expect(readSentences('braces', '{/w 甲/n }/w').map(formsOf)).toEqual([['{', '甲', '}']]);
  });

  it('does not take a word with a slash for two', () => {
    expect(first('braces', 'http://a.cn/新闻/a版/nx').forms).toEqual(['http://a.cn/新闻/a版']);
  });
});

describe('spans', () => {
  const rows = (text) => write('spans', read('braces', text, { file: 'a.txt' })).slice(0, -1).split('\n').map((row) => row.split('\t'));

  it('gives a row for each coordination, with its place and conjuncts', () => {
    expect(rows('好/a\n有/v {{甲/n 和/c 乙/n} 以及/c 《/w 丙/n 与/c 丁/n 》/w} 。/w')).toEqual([
      ['file', 'line', 'left', 'span', 'right', 'conjuncts', 'tags'],
      ['a.txt', '2', '有', '甲和乙以及《丙与丁》', '。', '甲和乙 | 《丙与丁》', 'n c n c w n c n w'],
      ['a.txt', '2', '有', '甲和乙', '以及《丙与丁》。', '甲 | 乙', 'n c n'],
    ]);
  });

  it('keeps a spreadsheet from reading cells as formulas or quotations', () => {
    expect(rows('=1+1/m {@甲/n 和/c 乙/n} "/w')[1].slice(2, 6)).toEqual(["'=1+1", "'@甲和乙", `'"`, "'@甲 | 乙"]);
  });
});
