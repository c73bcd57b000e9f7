import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { Readable, Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import chain from 'stream-chain';
import { describe, expect, it } from 'vitest';
import * as zhpipe from '../../index.js';
import { packagePath } from '../../lib/package-files.js';
import { Pack } from '../../lib/pack/pack.js';
import { fixture, scratch } from '../command.js';
import { chunked, collect, textOf } from './streams.js';

const {
  analyse,
  annotate,
  binarySplit,
  dependencyAttach,
  readObjects,
  readText,
  readWords,
  segment,
  tagCoordination,
  toObjects,
} = zhpipe;
const { writeConllu, writeHuffman, writeJsonl, writeWords } = zhpipe;
const NEWS = fixture('news.txt');
const allStages = () => [segment(), tagCoordination(), binarySplit(), dependencyAttach()];

describe('readers and writers', () => {
  it.each([
    ['Conllu', 'treebank.conllu'],
    ['Huffman', 'treebank.huffman'],
    ['Braces', 'treebank.braces'],
  ])('give back %s from chunks that cut characters and CRLF', async (format, file) => {
    const chunks = chunked(Buffer.from(`\ufeff${fixture(file).replaceAll('\n', '\r\n')}`), [1, 5, 2]);
    expect(await textOf(chunks, zhpipe[`read${format}`](), zhpipe[`write${format}`]())).toBe(fixture(file));
  });

  it('take strings, even when they cut a surrogate pair', async () => {
    expect(await textOf(chunked('𠀀 😀\n一', [1]), readWords({ encoding: 'gbk' }), writeWords())).toBe('𠀀 😀\n一\n');
  });

  it('write a whole page or table for empty input', async () => {
    expect(await textOf([], readWords(), zhpipe.writeHtml())).toMatch(/^<!DOCTYPE html>.*<\/html>\n$/s);
    expect(await textOf([], readWords(), zhpipe.writeSpans())).toMatch(/^file\tline\t.*\n$/);
  });

  it('fail with a code and a position, or hand the error to onError and go on', async () => {
    const input = [Buffer.concat([Buffer.from('一\n'), Buffer.of(0xff), Buffer.from('\n三\n')])];
    const fault = { code: 'BAD_ENCODING', position: { file: 'a.txt', line: 2 } };
    await expect(textOf(input, readWords({ file: 'a.txt' }), writeWords())).rejects.toMatchObject(fault);
    const errors = [];
    expect(await textOf(input, readWords({ file: 'a.txt', onError: (error) => errors.push(error) }), writeWords())).toBe(
      '一\n三\n',
    );
    expect(errors).toMatchObject([fault]);
  });

  it('refuse a wrong option when they are created', () => {
    const calls = [
      () => readText({ encoding: 'x' }),
      () => readText({ onError: 'x' }),
      () => toObjects({ offsets: 'x' }),
      () => segment({ model: 'x' }),
      () => annotate({ stages: ['x'] }),
      () => annotate({ workers: 0 }),
    ];
    for (const call of calls) expect(call).toThrow(expect.objectContaining({ code: 'BAD_OPTION' }));
  });

  it('do not run ahead inside one huge chunk', async () => {
    const reader = readText();
    reader.end(Buffer.from('一行文字\n'.repeat(200_000)));
    await once(reader, 'readable');
    await setTimeout(50);
    expect(reader.readableLength).toBeLessThan(10_000);
  });
});

describe('stages', () => {
  it('give what the command gives, in pipeline(), in chain() and on workers', async () => {
    const expected = scratch().zhpipe('-t jsonl', NEWS).stdout;
    expect(expected).toContain('"huffman"');
    expect(await textOf([NEWS], readText(), ...allStages(), writeJsonl())).toBe(expected);
    expect(await textOf([NEWS], readText(), annotate({ workers: 2 }), writeJsonl())).toBe(expected);
    const chained = chain([Readable.from([Buffer.from(NEWS)]), readText(), (record) => record, ...allStages(), writeJsonl()]);
    expect((await chained.toArray()).join('')).toBe(expected);
  });

  it('say which stage to add', async () => {
    const missing = (remedy: RegExp) => ({ code: 'MISSING_STAGE', message: expect.stringMatching(remedy) });
    await expect(textOf([NEWS], segment())).rejects.toMatchObject(missing(/readText\(\)/));
    await expect(textOf([NEWS], readText(), dependencyAttach())).rejects.toMatchObject(missing(/Add segment\(\)/));
    await expect(textOf([NEWS], readText(), annotate({ stages: ['binarySplit'], workers: 1 }))).rejects.toMatchObject(
      missing(/Add segment\(\)/),
    );
    await expect(textOf([NEWS], readText(), segment(), writeHuffman({ onError: 'skip' }))).rejects.toMatchObject(
      missing(/Add binarySplit\(\)/),
    );
  });

  it('take no short cut to words when someone else reads the records', async () => {
    const stage = segment();
    const seen = [];
    stage.on('data', (record) => seen.push(record.sentences[0].xpos.length));
    expect(await textOf(['好\n好'], readText(), stage, writeWords())).toBe('好\n好\n');
    expect(seen).toEqual([1, 1]);
  });

  it.each([['segment', segment], ['annotate', zhpipe.annotate]])('keep the order when only some blocks take the short cut through %s', async (_, stage) => {
    const chunks = ['一\n', Buffer.from('e4ba8c0aff0a', 'hex'), '三\n', Buffer.from('ff0ae59b9b0a', 'hex'), '五'];
    expect(await textOf(chunks, readText({ onError() {} }), stage(), writeWords())).toBe('一\n二\n三\n四\n五\n');
  });

  it('keep what the input already has', async () => {
    const treebank = fixture('treebank.conllu');
    expect(await textOf([treebank], zhpipe.readConllu(), segment(), dependencyAttach(), writeConllu())).toBe(treebank);
  });

  describe.each([
    ['on this thread', () => segment({ fast: true, tags: false })],
    ['on workers', () => annotate({ fast: true, tags: false, workers: 1 })],
  ])('%s', (_, stage) => {
    it('answer each line of a live stream at once', async () => {
      const live = chain([readText(), stage(), writeWords()]);
      for (const line of ['你好', '再见']) {
        live.write(`${line}\n`);
        expect(String(await once(live, 'data')).replaceAll(' ', '')).toBe(`${line}\n`);
      }
      live.destroy();
    });

    it('stop reading while the output is blocked, and end when aborted', async () => {
      let chunksRead = 0;
      const endless = new Readable({ read: () => setImmediate(() => endless.push(NEWS) + chunksRead++) });
      const blocked = new Writable({ write: () => blocked.emit('blocked') });
      const controller = new AbortController();
      const job = pipeline(endless, readText(), stage(), writeWords(), blocked, { signal: controller.signal });
      await once(blocked, 'blocked');
      for (let before = -1; chunksRead > before && chunksRead < 500; await setTimeout(200)) before = chunksRead;
      expect(chunksRead).toBeLessThan(500);
      controller.abort();
      await expect(job).rejects.toMatchObject({ name: 'AbortError' });
    });
  });

  it('take a signal of their own', async () => {
    for (const factory of [readText, readObjects, segment, annotate, writeWords, toObjects]) {
      const controller = new AbortController();
      const stream = factory({ signal: controller.signal });
      expect(stream).toBeInstanceOf(Transform);
      controller.abort();
      expect(await once(stream, 'error')).toMatchObject([{ name: 'AbortError' }]);
    }
  });
});

describe('objects', () => {
  it('keep their other fields, one out for each one in, and a bad one does not end the job', async () => {
    const rows = [
      { id: 1n, doc: { body: '今天下雨。' }, save() {} },
      { id: 2n, doc: { body: '' } },
      { id: 3n, doc: null },
      { id: 4n, doc: { body: '晴' } },
    ];
    const errors = [];
    const results = await collect(
      rows,
      readObjects({ field: 'doc.body', onError: (error) => errors.push(error) }),
      annotate({ workers: 1 }),
      toObjects(),
    );
    expect(results).toMatchObject([{ ...rows[0], sentences: [{ text: '今天下雨。' }] }, { ...rows[1], sentences: [] }, rows[3]]);
    expect(errors).toMatchObject([{ code: 'BAD_INPUT', position: { line: 3 } }]);
    expect(rows[0]).not.toHaveProperty('sentences');
  });

  it('follow the into and onError of their reader, unless the writer has its own', async () => {
    const rows = [
      { text: '好', sentences: 7 },
      { text: '好', zh: 'mine' },
    ];
    const errors = [];
    const results = await collect(
      rows,
      readObjects({ into: 'zh', onError: (error) => errors.push(error) }),
      segment({ tags: false }),
      toObjects(),
    );
    expect(results).toMatchObject([{ sentences: 7, zh: [{ text: '好' }] }]);
    expect(errors).toMatchObject([{ position: { line: 2 } }]);
  });
});

describe('annotate', () => {
  it.each([
    ['ends', 'rows.push(null)'],
    ['is destroyed', 'stage.destroy()'],
    ['is left unfinished', 'out.destroy()'],
  ])('lets the process exit when the stream %s', (_, ending) => {
    const script = `import { Readable } from 'node:stream';
        import { annotate, readObjects, toObjects } from '${pathToFileURL(packagePath('dist', 'index.js'))}';
        const rows = new Readable({ objectMode: true, read() {} });
        const stage = annotate({ fast: true, tags: false, workers: 2 });
        const out = rows.pipe(readObjects()).pipe(stage).pipe(toObjects());
        out.on('data', (row) => { console.log(row.text); ${ending}; });
        rows.push({ text: '好' });`;
    expect(scratch({ 'job.mjs': script }).shell('"$0" --input-type=module < job.mjs')).toMatchObject({
      status: 0,
      stdout: '好\n',
      stderr: '',
    });
  });
});

describe('analyse', () => {
  it('gives the object of jsonl for one string', async () => {
    const [line] = NEWS.split('\n');
    expect(await analyse(line)).toEqual(JSON.parse(scratch().zhpipe('-t jsonl', line).stdout));
    expect(await analyse('')).toEqual({ text: '', sentences: [] });
    expect((await analyse('好', { tags: false })).sentences).toEqual([
      { text: '好', start: 0, end: 1, tokens: [{ form: '好', start: 0, end: 1 }] },
    ]);
  });

  it('notices that a pack has changed', async () => {
    const news = Pack.open('news');
    const model = scratch().path('pack');
    const pack = Pack.create(model, news.fold);
    const wordsBy = async (source) => {
      pack.write('fast', source.read('fast'));
      return (await analyse('他在大学图书馆工作了三年。', { model, fast: true, tags: false })).sentences[0].tokens.length;
    };
    const silent = news.read('fast');
    for (const votes of Object.values(silent.arrays)) votes.fill(0);
    expect(await wordsBy(news)).toBeGreaterThan(5);
    expect(await wordsBy({ read: () => silent })).toBe(2);
  });

  it('notices that a dictionary has changed', async () => {
    const dict = scratch().path('dict.txt');
    for (const entry of ['天下', '天下大雨']) {
      writeFileSync(dict, entry);
      const { sentences } = await analyse('今天下大雨', { dict, stages: ['segment'] });
      expect(sentences[0].tokens.map((token) => token.form)).toContain(entry);
    }
  });
});
