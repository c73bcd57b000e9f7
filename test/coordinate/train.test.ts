import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { jobOver } from '../../lib/compare/trial.js';
import { readCilin } from '../../lib/coordinate/cilin.js';
import { StretchColumns } from '../../lib/coordinate/columns.js';
import { loadCoordinator } from '../../lib/coordinate/coordinator.js';
import { Layers } from '../../lib/coordinate/layers.js';
import { COORDINATE_METHODS } from '../../lib/coordinate/methods.js';
import { trainCoordinator } from '../../lib/coordinate/train.js';
import { Pack } from '../../lib/pack/pack.js';
import { decodePart, encodePart } from '../../lib/pack/part.js';
import { bare, braced, fold } from './helpers.js';

const folder = mkdtempSync(join(tmpdir(), 'zhpipe-coordinate-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());
const file = (name, content) => {
  writeFileSync(join(folder, name), content);
  return name;
};

const FLAT = [
  '他/r 买/v 了/u {苹果/n 和/c 香蕉/n} 。/w',
  '{老师/n 、/w 家长/n 和/c 学生/n} 都/d 来/v 了/u ，/w 大家/r {唱歌/v 或/c 跳舞/v} 。/w',
  '推动/v {农业/n 、/w 工业/n} {稳定/a 增长/v 和/c 持续/a 升级/v} 的/u 政策/n',
  '我/r 和/p 他/r 见/v 过/u 面/n 。/w',
  '今天/t 下雨/v 。/w',
];
const NESTED = '{{城市/n 和/c 乡村/n} 的/u 道路/n 以及/c {河流/n 和/c 湖泊/n} 的/u 堤坝/n} 需要/v 维修/v';
const cilin = file('cilin.txt', '\ufeffBh07A01= 苹果 香蕉 \r\n\r\nAe13A01# 老师\t学生 苹果\r\n');

const jobOf = (lines, settings, more = {}) => ({ ...jobOver(lines.map(braced), settings, fold), resolve: (path) => join(folder, path), ...more });

async function reloaded(lines, settings) {
  const { part, labels } = await trainCoordinator(jobOf(lines, settings));
  Pack.create(join(folder, 'pack'), fold).write('coordinate', part, { method: 'crf', labels });
  return loadCoordinator(Pack.open(join(folder, 'pack')), 'wasm');
}

async function expectToReproduce(lines, settings) {
  const annotate = await reloaded(lines, settings);
  const [together, alone] = [0, 1].map(() => lines.map(braced).map(bare));
  annotate(together);
  alone.toReversed().forEach((sentence) => annotate([sentence]));
  expect(together).toEqual(lines.map(braced));
  expect(alone).toEqual(together);
}

describe('training a coordinator', () => {
  it('reproduces adjacent and nested spans after a reload', () => expectToReproduce([...FLAT, NESTED], {}));

  it.each(Object.keys(COORDINATE_METHODS))('fits with the method %s', (name) => expectToReproduce(FLAT, { ...COORDINATE_METHODS[name], cilin }));

  it('reads every clause when spans have no coordinator', () => expectToReproduce([...FLAT, '发展/v {文化/n 教育/n} 事业/n'], {}));

  it('takes vectors and templates from files', async () => {
    const vectors = file('vectors.txt', '3 2\n苹果 1 0\n香蕉 0.9 0.1\n老师 0 1\n');
    await expectToReproduce(FLAT, { vectors });
    const templateFile = file('templates.txt', '\ufeff# mine\r\nW；W-1|W；W|W+1\r\nclu-1|clu\r\n');
    const { part } = await trainCoordinator(jobOf(FLAT, { vectors, templateFile }));
    expect(part.config.templates).toEqual(['W', 'W-1|W', 'W|W+1', 'clu-1|clu']);
    expect(Object.keys(part.arrays).sort()).toEqual(['clu', 'featureKeys', 'featureWeights', 'transitions', 'vectorKeys']);
  });

  it('finds spans of new words, and takes a very long sentence', async () => {
    const sentences = [braced('她/r 卖/v 了/u 桌子/n 和/c 椅子/n 。/w'), braced('山/n 和/c 水/n 很/d 美/a '.repeat(2000))].map(bare);
    (await reloaded(FLAT, {}))(sentences);
    expect(sentences[0].coordinations).toEqual([[3, 6]]);
    expect(sentences[1].coordinations.at(-1)[1]).toBeGreaterThan(9900);
  });

  it('resumes from a checkpoint to the same model, and reports a score', async () => {
    let clock = 0;
    vi.spyOn(Date, 'now').mockImplementation(() => (clock += 2000));
    const [saved, reports] = [[], []];
    const whole = await trainCoordinator(jobOf(FLAT, {}, {
      dev: FLAT.map(braced), report: (progress) => reports.push(progress), checkpoint: { load() {}, save: (state) => saved.push(encodePart(state)) },
    }));
    const resumed = await trainCoordinator(jobOf(FLAT, {}, { checkpoint: { load: () => decodePart(saved[1]), save() {} } }));
    expect(resumed.part).toEqual(whole.part);
    expect(reports.at(-1)).toMatchObject({ done: 1, score: 100 });
    expect(reports.at(-1).loss).toBeLessThan(reports[0].loss);
  });

  it.each([
    [{ templateFile: file('bad.txt', 'W\n\nW|Q-1\n') }, /bad.txt, line 3: .*unknown column "Q"/],
    [{ templateFile: file('none.txt', '# nothing\n') }, /none.txt: there are no templates/],
    [{ templates: 'SC' }, /needs Tongyici Cilin/],
    [{ templates: 'SC', cilin: file('c1.txt', 'Aa01A01= 人\n苹果 香蕉\n') }, /c1.txt, line 2: "苹果" is not a Cilin code/],
    [{ templates: 'SC', cilin: file('c2.txt', 'Aa01A01=\n') }, /c2.txt, line 1: .*has no words/],
    [{ templates: 'SC', cilin: file('gbk.txt', Buffer.from('Aa01A01= \xc8\xcb', 'latin1')) }, /gbk.txt, line 1: .*cilinEncoding=gbk/],
    [{ epoch: 3 }, /Choose from: .*epochs/],
  ])('refuses %o', (settings, message) => expect(trainCoordinator(jobOf(FLAT, settings))).rejects.toThrow(message));

  it('refuses a corpus with no spans', () => expect(trainCoordinator(jobOf(FLAT.slice(3), {}))).rejects.toThrow(/no coordination spans/));
});

describe('columns', () => {
  it("take Cilin's third level, from a word's first line", async () => {
    expect([...(await readCilin(join(folder, cilin)))]).toEqual([['苹果', 'Bh07'], ['香蕉', 'Bh07'], ['老师', 'Ae13'], ['学生', 'Ae13']]);
  });

  it('compare each word with the one across its coordinator', () => {
    const columns = new StretchColumns(fold, {}, new Set(['Rdist']));
    const [{ stretch }] = new Layers(fold, { clauses: 'marked', layers: 1 }).examples(braced('建/v 新/a 学校/n 和/c 新/a 医院/n 吧/y'));
    const length = columns.fill(stretch);
    const column = (name) => [...columns.columns[name].values.slice(0, length)];
    expect(column('C')).toEqual([0, 0, 0, 1, 0, 0, 0]);
    expect(column('Rdist')).toEqual([3, 2, 1, 0, 0, 0, 0]);
    expect(column('Ldist')).toEqual([0, 0, 0, 0, 1, 2, 3]);
    // 新 shares all five properties with 新, and 医院 its tag and length with 学校.
    expect([column('Rmatch')[1], column('Lmatch')[5]]).toEqual([31, 18]);
    expect(column('Recho')[1]).toBe(column('Lecho')[5]);
  });
});
