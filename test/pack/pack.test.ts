import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Pack } from '../../lib/pack/pack.js';
import { decodePart, encodePart } from '../../lib/pack/part.js';

const root = mkdtempSync(join(tmpdir(), 'zhpipe-pack-'));
afterAll(() => rmSync(root, { recursive: true }));

function smallPack() {
  const folder = mkdtempSync(join(root, 'pack-'));
  Pack.create(folder, Uint16Array.of(1, 2)).write('tag', { config: { units: 3 }, arrays: { weights: Int8Array.of(1, -2, 3) } });
  return folder;
}

test('a part comes back as it was written', () => {
  const arrays = fc.record({ a: fc.int8Array(), b: fc.float64Array(), c: fc.int16Array(), d: fc.float32Array() }, { noNullPrototype: true });
  fc.assert(fc.property(fc.string({ unit: 'grapheme' }), arrays, (config, values) => {
    expect(decodePart(encodePart({ config, arrays: values }))).toEqual({ config, arrays: values });
  }), { seed: 1 });
  expect(Pack.open(smallPack()).read('tag')).toEqual({ config: { units: 3 }, arrays: { weights: Int8Array.of(1, -2, 3) } });
});

test.each([
  ['tag.bin', 'a changed byte', (path) => writeFileSync(path, readFileSync(path).fill(9, 70, 71))],
  ['tag.bin', 'a cut', (path) => truncateSync(path, 2)],
  ['tag.bin', 'a loss', (path) => rmSync(path)],
  ['pack.json', 'a cut', (path) => truncateSync(path, 20)],
  ['pack.json', 'other JSON', (path) => writeFileSync(path, 'null')],
])('%s is refused by name after %s', (file, _, damage) => {
  const folder = smallPack();
  damage(join(folder, file));
  expect(() => Pack.open(folder).read('tag')).toThrow(`the pack "${folder}" is damaged: ${file}`);
});

test('an unknown version, a missing stage and a missing pack each say so', () => {
  const folder = smallPack();
  expect(() => Pack.open(folder).read('attach')).toThrow('has no attach model');
  writeFileSync(join(folder, 'pack.json'), '{"format": 99}');
  expect(() => Pack.open(folder)).toThrow(`the pack "${folder}" has format version 99`);
  expect(() => Pack.open('nwes')).toThrow('Choose news, ud');
});
