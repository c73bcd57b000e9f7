import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { score } from '../../lib/eval/measures.js';
import { constituentsOf } from '../../lib/formats/trees.js';
import { Pack, SHIPPED_PACKS } from '../../lib/pack/pack.js';
import { STAGE_NAMES } from '../../lib/stage.js';
import { loadStage } from '../../lib/stages.js';
import { fixture, scratch } from '../command.js';

async function analysed(model, engine) {
  const records = fixture('news.txt').split('\n').map((text, line) => ({ text, place: { fileNumber: 1, line } }));
  for (const name of STAGE_NAMES) (await loadStage(name, { model, engine }))(records);
  return records.flatMap(({ sentences }) => sentences);
}

describe.each(SHIPPED_PACKS)('the %s pack', (model) => {
  test('has every part, within 25 MB', () => {
    const { folder, parts } = Pack.open(model);
    expect(Object.keys(parts).sort()).toEqual([...STAGE_NAMES, 'fast', 'text'].sort());
    expect(readdirSync(folder).reduce((bytes, file) => bytes + statSync(join(folder, file)).size, 0)).toBeLessThanOrEqual(25e6);
  });

  test('decides alike on both engines', async () => {
    const { figures } = score(await analysed(model, 'tfjs'), await analysed(model, 'wasm'));
    expect(figures.words.gold).toBeGreaterThan(500);
    for (const measure of ['words', 'xpos', 'upos', 'las', 'brackets', 'spans']) expect(figures[measure].f1, measure).toBeGreaterThanOrEqual(99.5);
  });

  test('makes every coordination a constituent', async () => {
    const sentences = (await analysed(model, 'wasm')).filter(({ coordinations }) => coordinations.length > 0);
    expect(sentences.length).toBeGreaterThan(5);
    for (const { gapDepths, coordinations } of sentences) expect(constituentsOf(gapDepths)).toEqual(expect.arrayContaining(coordinations));
  });
});

test("the news pack analyses the papers' examples as they do", () => {
  const { zhpipe } = scratch();
  expect(zhpipe('-t huffman', '我们班有许多外国学生').stdout).toBe('我们 班 有 许多 外国 学生；2 1 3 7 15\n');
  expect(zhpipe('-t braces', '各条战线改革和发展的任务都十分繁重').stdout.replace(/\/[a-z]+/gi, '')).toBe('各 条 战线 {改革 和 发展} 的 任务 都 十分 繁重\n');
});
