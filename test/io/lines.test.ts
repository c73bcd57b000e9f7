import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ZhpipeError } from '../../lib/errors.js';
import { LineCutter } from '../../lib/io/line-cutter.js';
import { decodeLines, readLines } from '../../lib/io/lines.js';
import { scratch } from '../command.js';
import { chunked } from '../transforms/streams.js';

/** Each line's text, or the code and line of its error. */
function cut(chunks: Buffer[], options = {}) {
  const cutter = new LineCutter(options);
  const pieces = [...chunks.flatMap((chunk) => [...cutter.push(chunk, 16)]), ...cutter.end()];
  const lines = pieces.flatMap((piece) => (piece instanceof ZhpipeError ? [piece] : decodeLines(piece)));
  expect(cutter.line).toBe(lines.length + 1);
  return lines.map((line) => (line instanceof ZhpipeError ? `${line.code} ${line.position.line}` : line));
}

async function linesOf(path: string, options = {}) {
  const all = [];
  for await (const lines of readLines(path, options)) all.push(...lines);
  return all;
}

const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });

describe('cutting lines', () => {
  it('gives the same lines for any line ends, BOM and chunks, in UTF-8 and UTF-16', () => {
    // The UTF-16 units of 上 and 不 hold the bytes of LF and CR.
    const text = fc.string({ unit: fc.constantFrom('上', '不', '𠀀', 'a', ' ', '\r', '\n', '\r\n'), maxLength: 40 });
    fc.assert(fc.property(text, sizes, fc.boolean(), fc.constantFrom('utf-8', 'utf-16le'), (text, sizes, hasBom, encoding) => {
      const expected = text.split(/\r*\n|\r/);
      if (expected.at(-1) === '') expected.pop();
      expect(cut(chunked(Buffer.from((hasBom ? '\ufeff' : '') + text, encoding), sizes), { encoding })).toEqual(expected);
    }), { seed: 1, numRuns: 500 });
  });

  it('refuses exactly the lines over the limit, and goes on after them', () => {
    fc.assert(fc.property(fc.array(fc.integer({ min: 1, max: 30 })), sizes, (lengths, sizes) => {
      const lines = lengths.map((length) => 'x'.repeat(length));
      const expected = lines.map((line, index) => (line.length > 12 ? `LINE_TOO_LONG ${index + 1}` : line));
      expect(cut(chunked(Buffer.from(lines.join('\n')), sizes), { maxLineBytes: 12 })).toEqual(expected);
    }), { seed: 2 });
  });

  it('places bytes that do not decode on their own line', () => {
    const bytes = Buffer.concat([Buffer.from('一\n'), Buffer.from('二').subarray(0, 2), Buffer.from('\n三\ufffd')]);
    expect(cut([bytes])).toEqual(['一', 'BAD_ENCODING 2', '三\ufffd']);
  });

  it('reads GBK with four-byte characters and a BOM, and Big5', () => {
    expect(cut(chunked(Buffer.from('84319533d6d0cec40d0a95328236', 'hex'), [1]), { encoding: 'GB2312' })).toEqual(['中文', '𠀀']);
    expect(cut([Buffer.from('a4a4a4e5', 'hex')], { encoding: 'big5' })).toEqual(['中文']);
  });
});

describe('readLines', () => {
  it('reads gzip files of several members', async () => {
    const { path } = scratch({ 'a.txt.gz': Buffer.concat([gzipSync('一\n二'), gzipSync('三\n')]) });
    expect(await linesOf(path('a.txt.gz'))).toEqual(['一', '二三']);
  });

  it('names the file, the line and the remedy', async () => {
    const { path } = scratch({ 'a.txt': Buffer.from('410ad6d00a', 'hex'), 'b.gz': 'plain text' });
    await expect(linesOf(path('a.txt'))).rejects.toThrow(/a\.txt, line 2: .*--encoding/);
    await expect(linesOf(path('b.gz'))).rejects.toThrow(/b\.gz: the gzip data is damaged/);
    await expect(linesOf(path('none.gz'))).rejects.toThrow(/none\.gz: cannot read: there is no such file/);
    await expect(linesOf(path('a.txt'), { encoding: 'klingon' })).rejects.toMatchObject({ code: 'BAD_OPTION' });
  });
});
