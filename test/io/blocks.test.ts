import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ZhpipeError } from '../../lib/errors.js';
import { BlockCutter, parseBlock, splitBlock } from '../../lib/io/blocks.js';
import { fixture } from '../command.js';
import { chunked } from '../transforms/streams.js';

async function blocksOf(format, text: string | Buffer, sizes = [2 ** 16], options = {}) {
  const cutter = await BlockCutter.create({ format, fileNumber: 1 }, options);
  return [...chunked(Buffer.from(text), sizes).flatMap((chunk) => [...cutter.push(chunk, 2 ** 16)]), ...cutter.end()];
}

const itemsOf = (blocks) => blocks.flatMap((block) => (block instanceof ZhpipeError ? [block] : [...parseBlock(block)]));
const summary = (blocks) =>
  itemsOf(blocks).map((item) => (item instanceof ZhpipeError ? `${item.code} ${item.position.line}` : item.text));
const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 5 });
const row = (id: number, form: string) => `${id}\t${form}\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n`;

describe('blocks of CoNLL', () => {
  const treebank = `\n\n# only a comment\n \t\n${fixture('treebank.conllu')}`;

  it('hold the same records however the input is chunked or a block is split', async () => {
    const whole = await blocksOf('conllu', treebank);
    expect(itemsOf(whole).filter((record) => record.opensFile)).toHaveLength(1);
    await fc.assert(
      fc.asyncProperty(sizes, fc.integer({ min: 1, max: 160 }), async (sizes, line) => {
        expect(itemsOf(await blocksOf('conllu', treebank, sizes))).toEqual(itemsOf(whole));
        expect(itemsOf(splitBlock(whole[0], line))).toEqual(itemsOf([whole[0]]));
      }),
      { seed: 3, numRuns: 40 },
    );
  });

  it('lose only the sentence that holds a bad line', async () => {
    const around = (middle: Buffer) =>
      Buffer.concat([Buffer.from(`${row(1, '前')}\n${row(1, '坏')}`), middle, Buffer.from(`\n${row(3, '句')}\n${row(1, '后')}`)]);
    for (const size of [1, 7, 1000]) {
      expect(summary(await blocksOf('conllu', around(Buffer.of(0xff)), [size]))).toEqual(['前', 'BAD_ENCODING 4', '后']);
      expect(summary(await blocksOf('conllu', around(Buffer.alloc(200, 'x')), [size], { maxLineBytes: 100 }))).toEqual([
        '前',
        'LINE_TOO_LONG 4',
        '后',
      ]);
    }
  });
});

describe('blocks of a JSON array', () => {
  it('keep every value, whatever the layout and the chunks', async () => {
    const records = fc.array(
      fc.record({ text: fc.constantFrom('', '中}文\n', '𠀀"'), other: fc.jsonValue({ maxDepth: 3, stringUnit: 'grapheme' }) }),
    );
    await fc.assert(
      fc.asyncProperty(records, sizes, fc.constantFrom(0, 2), async (records, sizes, indent) => {
        const items = itemsOf(await blocksOf('json', `\ufeff${JSON.stringify(records, null, indent)}`, sizes));
        expect(items.map((item) => item.source.json)).toEqual(records.map((record) => JSON.stringify(record)));
        expect(items.map((item) => item.place.line)).toEqual(records.map((_, index) => index + 1));
      }),
      { seed: 4 },
    );
  });

  it('keep the digits of numbers, and take objects outside an array', async () => {
    const json = '{"id":18446744073709551615,"x":[1.50,-0,1E400],"text":"好"}';
    expect(itemsOf(await blocksOf('json', `[${json}]\n${json}`, [3])).map((item) => item.source.json)).toEqual([json, json]);
  });

  it('refuse one element that is too long or no object, and keep the others', async () => {
    const json = JSON.stringify([{ text: '一' }, { text: '长'.repeat(100) }, [], { text: '四' }]);
    expect(summary(await blocksOf('json', json, [9], { maxLineBytes: 100 }))).toEqual([
      '一',
      'LINE_TOO_LONG 1',
      'BAD_INPUT 3',
      '四',
    ]);
  });

  it('give the line of a syntax error, and notice a missing end', async () => {
    await expect(blocksOf('json', '[\n{"text":"一"},\n{"text" "二"}\n]')).rejects.toThrow(
      /^line 3: the JSON is not valid at record 2/,
    );
    await expect(blocksOf('json', '[{"text":"一"}')).rejects.toThrow(/ends too early/);
  });
});
