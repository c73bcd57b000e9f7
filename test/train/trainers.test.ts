import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { score } from '../../lib/eval/measures.js';
import { readCorpus } from '../../lib/formats/corpus.js';
import { constituentsOf, isBinaryTree } from '../../lib/formats/trees.js';
import { WordInputs } from '../../lib/nn/word-inputs.js';
import { Pack } from '../../lib/pack/pack.js';
import { packagePath } from '../../lib/package-files.js';
import { formsOf } from '../../lib/record.js';
import { CharacterInputs } from '../../lib/segment/bilstm/inputs.js';
import { methodNames } from '../../lib/train/methods.js';
import { sentenceOf } from '../sentence.js';
import { annotated, folder, goldSentences, train } from './fitting.js';

const gold = await goldSentences();
const FIELDS = {
  segment: ['starts', 'ends'], tag: ['xpos', 'upos'], attach: ['heads', 'deprels'], split: ['gapDepths'], coordinate: ['coordinations'],
};
const pick = (sentences, stage) => sentences.map((sentence) => FIELDS[stage].map((field) => sentence[field]));
const SMALL = { epochs: 25, rate: 0.02, units: [24] };

test.each([
  ['segment', 'bilstm', SMALL],
  ['segment', 'paper', SMALL],
  ['segment', 'perceptron', {}],
  ['tag', 'bilstm', SMALL],
  ['attach', 'bilstm-cnn', { ...SMALL, rate: 0.01 }],
  ['attach', 'margin', { ...SMALL, rate: 0.01, decoder: 'mst', pruneSize: 0 }],
  ['split', 'rnn-int-gated', SMALL],
  ['split', 'rnn-int', { epochs: 30, rate: 0.02, readerUnits: 32, dropout: 0, wordDropout: 0 }],
  ['split', 'crf-lr', {}],
  ['split', 'crf-beo', {}],
  ['split', 'lstm-bi-vtb', { ...SMALL, epochs: 20, rate: 0.01, dropout: 0, wordDropout: 0 }],
  ['coordinate', 'bilstm-crf', { ...SMALL, topUnits: 16 }],
])('%s by %s fits a few sentences, and reproduces them from the saved pack', async (stage, method, settings) => {
  const model = await train(stage, { method, settings });
  expect(pick(await annotated(model, stage, gold, FIELDS[stage]), stage)).toEqual(pick(gold, stage));
});

test.each(['segment', 'attach', 'split'].flatMap((stage) => methodNames(stage).map((method) => [stage, method])))(
  '%s by %s trains, saves and runs',
  async (stage, method) => {
    const model = await train(stage, { method, settings: { epochs: 0.5 } });
    const system = await annotated(model, stage, gold, FIELDS[stage]);
    const measure = { segment: 'words', attach: 'uas', split: 'brackets' }[stage];
    expect(score(gold, system).figures[measure].f1).toBeGreaterThan(0);
    expect(Pack.open(model).parts[stage].method).toBe(method);
  },
);

test('a segmenter heeds the linear model that it was trained beside, and no other', async () => {
  const wordsBy = async (model) => pick(await annotated(model, 'segment', gold, []), 'segment');
  const untrained = { words: 1, rate: 1e-9, units: [8] };
  const base = await train('fast', {});
  const [alone, paired] = [await train('segment', { settings: untrained }), await train('segment', { settings: { ...untrained, linearWeight: 10 } }, { base })];
  expect(await wordsBy(alone)).not.toEqual(pick(gold, 'segment'));
  expect(await wordsBy(paired)).toEqual(pick(gold, 'segment'));
  expect(await wordsBy(await train('fast', { settings: { rate: 0.2 } }, { base: paired }))).toEqual(await wordsBy(alone));
  await expect(train('segment', { settings: { linearWeight: 1 } })).rejects.toThrow(/"linearWeight" needs the stage fast/);
});

test("a recipe's lexicon joins the segmenter's own dictionary", async () => {
  const lexicon = join(folder(), 'idioms.txt');
  writeFileSync(lexicon, '\ufeff畫蛇添足 12\r\n');
  const part = Pack.open(await train('segment', { settings: { words: 1, units: [8], lexicon } })).read('segment');
  const codes = Uint16Array.from('画蛇添足', (character) => character.charCodeAt(0));
  const { lookups } = new CharacterInputs(part).batch(codes, [{ from: 0, to: 4 }]);
  expect([...lookups.find(({ table }) => table === 'inside').ids]).toEqual([0, 4, 4, 0]);
  await expect(train('segment', { settings: { lexicon: 'absent.txt' } })).rejects.toThrow(/absent\.txt/);
});

test('a treebank with its own labels and no UPOS trains as it is', async () => {
  const file = packagePath('fixtures', 'penn.malt');
  const model = await train('attach', { train: [file], settings: { ...SMALL, epochs: 60, rate: 0.01 } });
  for await (const lot of readCorpus(file)) expect(pick(await annotated(model, 'attach', lot, FIELDS.attach), 'attach')).toEqual(pick(lot, 'attach'));
});

test('a splitter that learned from clauses runs between the marks, and keeps coordinations whole', async () => {
  const file = join(folder(), 'clauses.huffman');
  writeFileSync(file, '我们 班 有 许多 学生；2 1 3 7\n他们 喜欢 新 教室；1 3 7\n');
  const model = await train('split', { train: [file], method: 'crf-beo' });
  const [sentence, ...others] = await annotated(model, 'split', [sentenceOf('我们 班 有 许多 学生 ， 他们 喜欢 新 教室 。'.split(' ')), ...gold], ['gapDepths']);
  expect(sentence.gapDepths).toEqual([4, 3, 4, 5, 2, 1, 2, 3, 4, 0]);
  for (const { gapDepths, coordinations } of others) {
    expect(isBinaryTree(gapDepths)).toBe(true);
    expect(constituentsOf(gapDepths)).toEqual(expect.arrayContaining(coordinations));
  }
});

test.each(['tag', 'attach', 'split'])('%s can start from word vectors', async (stage) => {
  const vectors = join(folder(), 'vectors.txt');
  const word = formsOf(gold[0])[0];
  writeFileSync(vectors, `2 3\n${word} 3 0 -4\n葡萄 0 2 0\n`);
  const model = await train(stage, { settings: { vectors, epochs: 0.5, rate: 1e-9, units: [8] } });
  const { config, arrays } = Pack.open(model).read(stage);
  const [first, unseen] = new WordInputs({ config, arrays }, Pack.open(model).fold).batch([sentenceOf([word, '葡萄'])]).lookups[0].ids;
  const direction = (row) => [...arrays.word.subarray(3 * row, 3 * row + 3)].map((value, _, all) => Math.round((10 * value) / Math.hypot(...all)));
  expect([direction(first), direction(unseen)]).toEqual([[6, 0, -8], [0, 10, 0]]);
});
