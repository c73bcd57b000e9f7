import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { formsOf } from '../../lib/record.js';
import { loadSegmenter, segmenterOf } from '../../lib/segment/segmenter.js';
import { parseEntry } from '../../lib/text/dictionary-file.js';
import { scratch } from '../command.js';
import { sentenceOf } from '../sentence.js';
import { cutsAll, finderOf, joinsAll, pack, recordOf, sentencesOf, wordsOf } from './helpers.js';

test.each([
  ['松果', '松果', ''],
  ['松果 12', '松果', ''],
  ['松果 12 nz', '松果', 'nz'],
  ['松果 0.5 植物', '松果', '植物'],
  ['松果 PLANT', '松果', 'PLANT'],
  ['  松果\u300012   nz  ', '松果', 'nz'],
  ['iPad nz', 'iPad', 'nz'],
  ['deep learning', 'deep learning', ''],
  ['deep learning 7', 'deep learning', ''],
  ['deep learning 7 TERM', 'deep learning', 'TERM'],
  ['Pine Cone社区', 'Pine Cone社区', ''],
  ['松果 社区', '松果 社区', ''],
  ['996', '996', ''],
  ['996 nz', '996', 'nz'],
  ['Model 3\t40\tnz', 'Model 3', 'nz'],
  ['松果 Pro \t 40', '松果 Pro', ''],
  ['松果\t3?', '松果', ''],
  ['松果,12,PLANT', '松果', 'PLANT'],
  ['Model 3;40;nz', 'Model 3', 'nz'],
  ['松果,12', '松果', ''],
  ['松果,nz', '松果', 'nz'],
  ['"松果"\t"12"\t"nz"', '松果', 'nz'],
  ['1,000,000', '1,000,000', ''],
  ['你好,World 3 nz', '你好,World', 'nz'],
  ['Hello,World', 'Hello,World', ''],
  ['"双减"', '"双减"', ''],
])('reads the line %j', (line, word, tag) => {
  expect(parseEntry(line, new Set(['nz']))).toEqual({ word, tag });
});

test.each(['Pine Cone', '松果 社区', 'e签宝3.0', '#晚安#', '[捂脸]', '冲啊！少年', 'Wham!', '“双减”', '𠮷野', '🍵馆'])('%s comes out whole', (entry) => {
  for (const cutter of [cutsAll, joinsAll]) {
    const sentences = sentencesOf(`都在说${entry}${entry.includes('#') ? entry : ''}的事。`, finderOf(cutter, [`${entry}\tTAG`]));
    expect(sentences).toHaveLength(1);
    expect(sentences[0].xpos![formsOf(sentences[0]).indexOf(entry)]).toBe('TAG');
  }
});

test('the longest entry wins, then the leftmost', () => {
  expect(wordsOf('甲乙丙丁戊', finderOf(joinsAll, ['甲乙', '乙丙丁', '戊']))).toEqual(['甲', '乙丙丁', '戊']);
  expect(wordsOf('甲乙丙丁戊', finderOf(cutsAll, ['丁戊', '乙丙', '甲乙', '丙丁']))).toEqual(['甲乙', '丙丁', '戊']);
  expect(wordsOf('甲乙丙丁戊己', finderOf(cutsAll, ['甲乙', '甲乙丙', '丙丁戊己']))).toEqual(['甲乙', '丙丁戊己']);
});

test('an entry never cuts into a Latin word or a number, nor bridges a space that it lacks', () => {
  const finder = finderOf(cutsAll, ['cat', '3号', 'into', '山水', 'a b']);
  expect(wordsOf('scatter 13号 1.3号 in to 山 水 a\nb cat 3号', finder).join('|')).toBe('scatter|13|号|1.3|号|in|to|山|水|a|b|cat|3号');
});

test('entries match across widths and scripts, but not across digits', () => {
  expect(wordsOf('７號線和8号线', finderOf(cutsAll, ['7号线']))).toEqual(['７號線', '和', '8', '号', '线']);
});

test('each spelling keeps its own tag, and a later tag replaces an earlier one', () => {
  const [sentence] = sentencesOf('發髮发山', finderOf(cutsAll, ['發\tv', '发\tx', '髮\tn', '山\ta', '山\tb', '山']));
  expect(sentence.xpos).toEqual(['v', 'n', 'x', 'b']);
});

test('given words take the tags that they lack', () => {
  const record = { ...recordOf(''), sentences: [{ ...sentenceOf(['松果', '松', '山']), xpos: ['', '', 'n'] }] };
  segmenterOf(finderOf(cutsAll, ['松果\tnz', '山\tx']))([record]);
  expect(record.sentences[0].xpos).toEqual(['nz', '', 'n']);
});

test('files load as people save them', async () => {
  const { path } = scratch({ 'a.txt': '\ufeff果社 3 nz\r\n\r\n区的\tX\r', 'b.txt.gz': gzipSync('人很') });
  const record = recordOf('松果社区的人很多');
  (await loadSegmenter(pack, { dict: [path('a.txt'), path('b.txt.gz')] }))([record]);
  expect(formsOf(record.sentences![0])).toEqual(['松', '果社', '区的', '人很', '多']);
  expect(record.sentences![0].xpos).toEqual(['', 'nz', 'X', '', '']);
});

test('a missing file, or one in another encoding, is named', async () => {
  const { path } = scratch({ 'gbk.txt': Buffer.from([0x61, 0x0a, 0xcb, 0xc9, 0x0a]) });
  await expect(loadSegmenter(pack, { dict: path('none.txt') })).rejects.toThrow(/none\.txt/);
  await expect(loadSegmenter(pack, { lexicon: path('gbk.txt') })).rejects.toThrow(/gbk\.txt, line 2: .*Save it as UTF-8/);
});
