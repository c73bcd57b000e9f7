import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createParser, endsAtBlankLine, inputFormatOf, objectOfRecord, outputFormatOf, recordOfObject } from '../../lib/formats/index.js';
import { formsOf } from '../../lib/record.js';
import { sentenceOf } from '../sentence.js';
import { analysedRecord, analysesOf, fixture, read, readSentences, SEEDED, write } from './helpers.js';

const forAllRecords = (check) => fc.assert(fc.property(analysedRecord, (record) => void check(record)), { ...SEEDED, numRuns: 1000 });
const pick = (keys) => (sentence) => keys.map((key) => analysesOf(sentence)[key]);

describe('what is written is read back', () => {
  const everything = ['forms', 'xpos', 'upos', 'heads', 'deprels', 'coordinations', 'gapDepths', 'cut'];
  it.each([
    ['conllu', everything],
    ['jsonl', everything],
    ['conllx', ['forms', 'xpos', 'upos', 'heads', 'deprels']],
    ['huffman', ['forms', 'gapDepths']],
    ['brackets', ['forms', 'gapDepths']],
    ['braces', ['forms', 'xpos', 'coordinations']],
  ])('%s', (format, keys) => forAllRecords((record) => {
    const written = write(format, [record]);
    expect(readSentences(format, written).map(pick(keys))).toEqual(record.sentences.map(pick(keys)));
    expect(write(format, read(format, written))).toBe(written);
  }));

  it('words and tagged, a line at a time', () => forAllRecords((record) => {
    const forms = record.sentences.flatMap(formsOf);
    expect(readSentences('words', write('words', [record])).map(formsOf)).toEqual([forms]);
    expect(readSentences('tagged', write('tagged', [record])).map(pick(['forms', 'xpos']))).toEqual([[forms, record.sentences.flatMap(({ xpos }) => xpos)]]);
  }));

  it('CoNLL-U, with all white space', () => forAllRecords((record) => {
    const written = write('conllu', [record]);
    const unescape = (escaped) => JSON.parse(`"${escaped.replaceAll('\\s', ' ')}"`);
    let text = '';
    for (const [, form, misc] of written.matchAll(/^\d+\t([^\t]+)\t.*\t(.+)$/gm)) {
      const attributes = Object.fromEntries(misc.split('|').map((attribute) => attribute.split('=')));
      text += unescape(attributes.SpacesBefore ?? '') + form + (attributes.SpaceAfter ? '' : unescape(attributes.SpacesAfter ?? ' '));
    }
    expect(text).toBe(`${record.text}\n`);
    expect(readSentences('conllu', written).map((sentence) => sentence.text)).toEqual(record.sentences.map((sentence) => sentence.text));
  }));

  it.each(['utf16', 'codepoints'])('objects, which equal jsonl, with %s offsets', (offsets) => forAllRecords((record) => {
    const object = objectOfRecord(record, { offsets });
    expect(write('jsonl', [record], { offsets })).toBe(`${JSON.stringify(object)}\n`);
    const units = offsets === 'utf16' ? record.text.split('') : [...record.text];
    for (const { text, start, end, tokens } of object.sentences) {
      expect(units.slice(start, end).join('')).toBe(text);
      for (const token of tokens) expect(units.slice(token.start, token.end).join('')).toBe(token.form);
    }
    expect(recordOfObject(object, record.place).sentences).toEqual(record.sentences);
  }));
});

describe('blocks', () => {
  it.each(['treebank.conllu', 'penn.malt', 'daily.tagged', 'treebank.huffman', 'articles.jsonl'])('of %s give the records of the whole', (name) => {
    const format = inputFormatOf(name);
    const lines = fixture(name).split('\n').slice(0, -1);
    const records = [];
    let parser;
    lines.forEach((line, index) => {
      records.push((parser ??= createParser(format, { file: name })).push(line, index + 1));
      if (endsAtBlankLine(format) && line !== '') return;
      records.push(parser.end());
      parser = undefined;
    });
    expect(records.filter(Boolean)).toEqual(read(format, fixture(name), { file: name }));
  });
});

describe('long input', () => {
  it.each([['huffman', 3000], ['brackets', 100_000], ['braces', 100_000]])('%s nests %d deep', (format, count) => {
    const sentence = sentenceOf(Array(count).fill('字'));
    sentence.gapDepths = Array.from({ length: count - 1 }, (_, gap) => gap);
    sentence.coordinations = sentence.gapDepths.map((first) => [first, count]);
    const [copy] = readSentences(format, write(format, [{ text: sentence.text, place: { fileNumber: 1, line: 1 }, sentences: [sentence] }]));
    const key = format === 'braces' ? 'coordinations' : 'gapDepths';
    expect(String(copy[key])).toBe(String(sentence[key]));
  });
});

it('takes formats from extensions', () => {
  expect(['a.CoNLLU.gz', 'a.b/c.jsonl', 'a.conll', 'a.txt', 'words', 'a.html'].map(inputFormatOf))
    .toEqual(['conllu', 'jsonl', 'conllx', undefined, undefined, undefined]);
  expect(['a.spans', 'a.huffman.gz', 'a.htm', 'a.json'].map(outputFormatOf)).toEqual(['spans', 'huffman', 'html', undefined]);
});

it.each([['huffman', 'binarySplit'], ['brackets', 'binarySplit'], ['braces', 'tagCoordination'], ['spans', 'tagCoordination'], ['tagged', 'segment']])(
  '%s output names the stage that it lacks', (format, stage) => {
    expect(() => write(format, read('words', '我们 班'))).toThrow(`Add ${stage}()`);
    expect(() => write(format, read('text', '我们班'))).toThrow('Add segment()');
  });
