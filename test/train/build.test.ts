import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Pack } from '../../lib/pack/pack.js';
import { FileCorpus } from '../../lib/train/corpus.js';
import { fixture, scratch } from '../command.js';
import { sentenceOf } from '../sentence.js';
import { folder, train } from './fitting.js';

const QUICK = { settings: { epochs: 4, units: [8] } };
const checksum = (model) => Pack.open(model).parts.tag.sha256;

test('a run is seeded, and one that is interrupted and resumed ends as an unbroken one', async () => {
  const unbroken = checksum(await train('tag', QUICK));
  expect(checksum(await train('tag', QUICK, { seed: 2 }))).not.toBe(unbroken);

  const output = join(folder(), 'pack');
  const interrupt = (_, { done }) => {
    if (done > 0.5) throw new Error('interrupted');
  };
  await expect(train('tag', QUICK, { output, onProgress: interrupt })).rejects.toThrow('interrupted');
  expect(existsSync(output)).toBe(false);
  await expect(train('tag', QUICK, { output, seed: 2, resume: true })).rejects.toThrow('other settings or data');

  const reports = [];
  await train('tag', QUICK, { output, onProgress: (_, { done }) => reports.push(done) });
  expect(reports[0]).toBeGreaterThan(0.4);
  expect(checksum(output)).toBe(unbroken);
  expect(existsSync(`${output}.checkpoint`)).toBe(false);
});

test('sources are mixed by their repeats, and by their final repeats at the end of a run', async () => {
  const source = (word, repeat, finalRepeat) => ({ file: word, repeat, finalRepeat, sentences: Array.from({ length: 10 }, () => sentenceOf([word])) });
  const corpus = new FileCorpus([source('甲', 3, 9), source('乙', 1)], { needs: 'words', select: (lot) => lot });
  const shares = [];
  for await (const pool of corpus.mixed(1, 80)) {
    if (shares.push(pool.filter(({ text }) => text === '甲').length / pool.length) === 3) break;
  }
  expect(shares).toEqual([0.75, 0.75, 0.9]);
});

describe('zhpipe train', () => {
  const files = () => ({ 'bank.conllu': fixture('treebank.conllu'), 'penn.malt': fixture('penn.malt'), 'news.txt': fixture('news.txt') });

  test('trains one stage with no recipe, shows its progress, and takes the rest from the base', () => {
    const { zhpipe, path } = scratch(files());
    const run = zhpipe('train attach --train bank.conllu --dev bank.conllu --epochs 2 --set units=[8] -o mine');
    expect(run.stderr).toMatch(/attach: \d+%, loss [\d.]+, dev [\d.]+, .* left/);
    const [mine, news] = [Pack.open(path('mine')).parts, Pack.open('news').parts];
    expect({ ...mine, attach: news.attach }).toEqual(news);
    expect(mine.attach.sha256).not.toBe(news.attach.sha256);
    expect(zhpipe('--model mine', '我们班有学生。').stdout).toMatch(/\t0\troot\t/);
  });

  test('builds a pack from a recipe, with file names relative to the data folder', () => {
    const stage = { train: [{ file: 'bank.conllu', repeat: 2 }], settings: { epochs: 1, units: [8] } };
    const recipe = { stages: { segment: stage, tag: stage, attach: { ...stage, retag: true, settings: { ...stage.settings, start: 'tag' } } } };
    const { zhpipe, path } = scratch({ 'data/bank.conllu': fixture('treebank.conllu'), 'recipe.json': `\ufeff${JSON.stringify(recipe)}` });
    expect(zhpipe('train recipe.json --data data -o mine').status).toBe(0);
    expect(Object.keys(Pack.open(path('mine')).parts)).toEqual(['text', 'segment', 'tag', 'attach']);
  });

  test.each([
    ['train attach --train penn.malt -o out', 1, /do not match those of the base's tag model/],
    ['train tag --train penn.malt -o out', 1, /do not match .* "--base none"/],
    ['train attach --train missing.conllu -o out', 1, /missing\.conllu: there is no such file/],
    ['train attach --train bank.conllu --method best -o out', 2, /unknown attach method "best"\. Choose from: bilstm-cnn/],
    ['train attach --train bank.conllu --set unit=3 -o out', 2, /"unit".*Choose from: .*units/],
    ['train parse --train bank.conllu -o out', 2, /unknown stage "parse"/],
    ['train attach --train news.txt -f words -o out', 1, /news\.txt: no sentence has heads/],
  ])('%s is refused with its cause', (args, status, message) => {
    const { zhpipe, path } = scratch(files());
    const run = zhpipe(args);
    expect(run.stderr).toMatch(message);
    expect(run.stderr).not.toMatch(/^\s+at /m);
    expect([run.status, existsSync(path('out')), existsSync(path('out.checkpoint'))]).toEqual([status, false, false]);
  });
});
