import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jobOver } from '../../lib/compare/trial.js';
import { decodePart, encodePart, type Part } from '../../lib/pack/part.js';
import { seededRandom } from '../../lib/random.js';
import { CUT, JOIN, OPEN } from '../../lib/segment/characters.js';
import { FastKernel } from '../../lib/segment/fast/kernel.js';
import { fastKernel } from '../../lib/segment/fast/load.js';
import { CLASS_COUNT, EDGE, firstGap, LANES, LONGEST_NGRAM, ROW_BYTES, type FastModel } from '../../lib/segment/fast/model.js';
import { trainFast } from '../../lib/segment/fast/train.js';
import type { Progress, TrainingJob } from '../../lib/train/job.js';
import { finderOf, pack, wordsOf } from '../text/helpers.js';
import { sentenceOf } from '../sentence.js';

const LINES = [
  '村里 的 孩子 在 河边 放 风筝 。', '河边 的 柳树 发芽 了 。', '孩子 在 图书馆 里 看 书 。', '图书馆 的 门 开 了 。',
  '他 在 村里 开 了 一 家 书店 。', '风筝 飞 得 很 高 。', '大家 齐心协力 修 好 了 路 。', '澳大利亚人 也 来 了 。',
];
const SENTENCES = LINES.map((line) => sentenceOf(line.split(' ')));

const jobOf = (changes: Partial<TrainingJob> = {}): TrainingJob => ({ ...jobOver(SENTENCES, {}, pack.fold), dev: SENTENCES, ...changes });

test('the trainer fits a few sentences, and its saved model reproduces them', async () => {
  const reports: Progress[] = [];
  const { part } = await trainFast(jobOf({ report: (progress) => reports.push(progress) }));
  expect(reports.at(-1)).toMatchObject({ done: 1, score: 100 });
  expect(reports.at(-1)!.loss).toBeLessThan(reports[0].loss);
  const finder = finderOf(fastKernel(decodePart(encodePart(part)) as FastModel, pack.fold).cut);
  expect(SENTENCES.map(({ text }) => wordsOf(text, finder).join(' '))).toEqual(LINES);
});

test('a resumed run gives the model of an unbroken one', async () => {
  const saved: Buffer[] = [];
  const whole = await trainFast(jobOf({ checkpoint: { load: () => undefined, save: (state) => saved.push(encodePart(state)) } }));
  const resumed = await trainFast(jobOf({ checkpoint: { load: <Config>() => decodePart(saved[2]) as Part<Config>, save() {} } }));
  expect(encodePart(resumed.part).equals(encodePart(whole.part))).toBe(true);
});

test('an unknown setting is refused with the choices', async () => {
  await expect(trainFast(jobOf({ settings: { epoch: 2 } }))).rejects.toThrow(/epoch.*Choose from: epochs/);
});

function emptyModel(lexiconVotes: number[][] = []): FastModel {
  const arrays = { characters: new Int8Array(ROW_BYTES << 16), classTriples: new Int8Array(ROW_BYTES * CLASS_COUNT ** 3), ngrams: new Int8Array(64 << 8) };
  return { config: { lexiconVotes }, arrays };
}

test('a lexicon votes for its words, of any length, and forces nothing', () => {
  const model = emptyModel([[], [], [0, 9, -9, 9, 0, 0], [0, 9, -9, -9, 9, 0], [0, 9, -9, -9, -9, 9], [9, -9, -9, -9, -9, 9]]);
  // Every character votes a little for a cut before it, and 戌 a lot.
  for (let unit = 0; unit < 0x10000; unit++) model.arrays.characters[unit * ROW_BYTES + 2] = unit === '戌'.charCodeAt(0) ? 50 : 3;
  const words = ['甲乙', '丙丁戊己', '一二三四五六', '赤橙黄绿青蓝紫黑白灰棕粉'];
  const finder = finderOf(fastKernel(model, pack.fold, [...words, '酉戌', '山']).cut);
  expect(wordsOf(`${words.join('')}酉戌山水`, finder)).toEqual([...words, '酉', '戌', '山', '水']);
});

test('the kernel agrees with a plain sum of votes, wherever a sentence lies in its batch', () => {
  const random = seededRandom(5);
  const below = (limit: number) => Math.floor(random() * limit);
  const someVotes = () => Array.from({ length: LANES }, () => below(255) - 127);
  const alphabet = [0x4e00, 0x4e01, 0x4e02];
  const model = emptyModel();
  const { characters, classTriples } = model.arrays;
  alphabet.forEach((unit, number) => characters.set([...someVotes(), 10 * number + 1], unit * ROW_BYTES));
  for (let triple = 0; triple < CLASS_COUNT ** 3; triple++) classTriples.set(someVotes(), triple * ROW_BYTES);
  const kernel = FastKernel.of(model);
  const ngrams = new Map<string, number[]>();
  while (ngrams.size < 150) {
    const ngram = Array.from({ length: 2 + below(LONGEST_NGRAM - 1) }, () => alphabet[below(3)]);
    if (random() < 0.3) ngram[random() < 0.5 ? 0 : ngram.length - 1] = EDGE;
    if (ngrams.has(ngram.join())) continue;
    ngrams.set(ngram.join(), someVotes());
    expect(kernel.insert(ngram, ngrams.get(ngram.join())!)).toBe(true);
  }

  const plainSums = (sentence: number[]) => {
    const padded = [EDGE, ...sentence, EDGE];
    const scores = padded.map(() => 0);
    const add = (votes: ArrayLike<number>, gap: number) => {
      for (let lane = 0; lane < LANES; lane++) if (gap + lane in scores) scores[gap + lane] += votes[lane];
    };
    for (let at = 0; at <= sentence.length; at++) {
      for (let length = 2; length <= LONGEST_NGRAM && at + length <= padded.length; length++) {
        const votes = ngrams.get(padded.slice(at, at + length).join());
        if (votes) add(votes, at + firstGap(length));
      }
      if (at === 0) continue;
      const triple = padded.slice(at - 1, at + 2).reduce((sum, unit) => sum * CLASS_COUNT + characters[unit * ROW_BYTES + LANES], 0);
      add(characters.subarray(padded[at] * ROW_BYTES), at + firstGap(1));
      add(classTriples.subarray(triple * ROW_BYTES), at + firstGap(1));
    }
    return scores.slice(1, -1);
  };

  const sentence = (maxLength: number) => fc.array(fc.constantFrom(...alphabet), { minLength: 1, maxLength, size: 'max' });
  fc.assert(fc.property(fc.array(fc.oneof(sentence(4), sentence(40), sentence(2500)), { maxLength: 12 }), (sentences) => {
    const bounds = [0];
    for (const { length } of sentences) bounds.push(bounds.at(-1)! + length);
    const gaps = Uint8Array.from(sentences.flatMap((units) => units.map((_, at) => (at === 0 ? CUT : OPEN))));
    const batch = { codes: Uint16Array.from(sentences.flat()), gaps, bounds };
    const sums = sentences.flatMap(plainSums);
    expect(kernel.margins(batch).join()).toBe(sums.join());
    const decided = sums.map((sum, at) => (gaps[at] === CUT || sum > 0 ? CUT : JOIN));
    kernel.cut(batch);
    expect(gaps.join('')).toBe(decided.join(''));
  }), { seed: 6, numRuns: 30 });
});
