import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { readCorpus } from '../../lib/formats/corpus.js';
import { deriveStructure } from '../../lib/formats/derive.js';
import { analysesOf, fixture, read, readSentences, write } from './helpers.js';

const folder = mkdtempSync(join(tmpdir(), 'zhpipe-corpus-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function corpusOf(name, content, options = {}) {
  writeFileSync(join(folder, name), content);
  const sentences = [];
  for await (const lot of readCorpus(join(folder, name), options)) sentences.push(...lot.map(analysesOf));
  return sentences;
}

it.each(['conllu', 'conllx', 'words', 'tagged', 'braces', 'huffman', 'brackets', 'jsonl'])('knows %s by its look, saved on Windows and zipped', async (format) => {
  const records = read('conllu', fixture('treebank.conllu'));
  for (const record of records) deriveStructure(record.sentences[0]);
  const text = write(format, records);
  const saved = gzipSync(`\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`);
  expect(await corpusOf('corpus.txt.gz', saved)).toEqual(readSentences(format, text).map(analysesOf));
});

it('prefers the format that is named', async () => {
  expect((await corpusOf('a.tagged', '1/2 3/4', { format: 'words' }))[0].forms).toEqual(['1/2', '3/4']);
});

it('refuses text with no annotation', async () => {
  await expect(corpusOf('news.txt', fixture('news.txt'))).rejects.toThrow('looks like raw text');
  await expect(corpusOf('a.jsonl', fixture('articles.jsonl'))).rejects.toThrow('line 1: this record has no analysis');
});
