import { expect, it } from 'vitest';
import { Pack } from '../../lib/pack/pack.js';
import { scratch } from '../command.js';

function ownPack() {
  const place = scratch();
  const labels = { xpos: ['NN', 'PU', 'AD'], deprels: ['SUB', 'obl:place'] };
  Pack.create(place.path('own'), new Uint16Array(1)).write('attach', { config: {}, arrays: {} }, { method: 'paper', labels });
  return place;
}

it("shows a pack's card, parts and methods", () => {
  const { zhpipe, write } = ownPack();
  expect(zhpipe('info --model own').stdout).toMatch(/^Parts of the pack "own"[^]*attach +dependency trees +paper/);
  write('own/card.md', '# Our pack\n');
  expect(zhpipe('info --model own').stdout).toMatch(/^# Our pack\n\nParts/);
});

it('refuses a damaged pack', () => {
  const { zhpipe, write } = ownPack();
  write('own/attach.bin', 'changed');
  expect(zhpipe('info --model own')).toMatchObject({ status: 1, stderr: expect.stringContaining('attach.bin') });
});

it("lists a user's own labels without making up their meanings", () => {
  const { stdout } = ownPack().zhpipe('info --model own --tags');
  expect(stdout).toMatch(/SUB +a label of the pack's training data/);
  expect(stdout).toMatch(/obl:place +a subtype of obl/);
});

it('explains every label of the default pack, and the span tags', () => {
  const { stdout } = scratch().zhpipe('info --tags');
  const explained = stdout.match(/(?<=^ {2})\S+(?= +\S)/gm);
  const labels = Object.values(Pack.open().parts).flatMap((part) => Object.values(part.labels ?? {}).flat());
  expect(explained).toEqual(expect.arrayContaining([...labels, ...'BFGIMES']));
  expect(stdout).not.toContain('training data');
});
