import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { seededRandom } from '../../lib/random.js';

/** Returns a function that gives a path in a scratch folder, and writes the file if there is content. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'zhpipe-vectors-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content?) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export const TOPICS = ['猫 狗 马 牛 羊 鸡', '米 面 油 盐 糖 茶', '红色 黄色 蓝色 绿色 白色 黑色'].map((words) => words.split(' '));

/** Each line keeps to one topic. */
export function topicLines(count) {
  const random = seededRandom(1);
  return Array.from({ length: count }, (_, line) => Array.from({ length: 2 + (line % 10) }, () => TOPICS[line % 3][Math.floor(6 * random())]));
}

export function randomVectors(count, dim, seed) {
  const random = seededRandom(seed);
  return { words: Array.from({ length: count }, (_, word) => `词${word}`), dim, values: Float32Array.from({ length: count * dim }, () => 2 * random() - 1) };
}
