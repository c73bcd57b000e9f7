import { expect, it } from 'vitest';
import { objectOfRecord, recordOfJson, recordOfObject } from '../../lib/formats/index.js';
import { sentenceOf } from '../sentence.js';
import { read, write } from './helpers.js';

const place = { fileNumber: 1, line: 1 };
const RESULT = '[{"text":"好","start":0,"end":1,"tokens":[{"form":"好","start":0,"end":1}]}]';

function analysed(record) {
  record.sentences ??= record.text ? [sentenceOf([record.text])] : [];
  return record;
}
const pass = (line, options = {}) => write('jsonl', read('jsonl', line, options).map(analysed), options);

it('keeps the spelling and order of other fields', () => {
  const fields = '{ "id": 9223372036854775807, "2":1.50, "1":-0, "e":1E400, "s":"\\u597d\\/", "text":"好" ';
  expect(pass(`${fields}}`)).toBe(`${fields},"sentences":${RESULT}}\n`);
});

it('puts a pretty-printed element on one line', () => {
  expect(write('jsonl', [analysed(recordOfJson('{\r\n  "text": "好"\n}', place))])).toBe(`{"text": "好","sentences":${RESULT}}\n`);
});

it('descends by dots, and prefers a key that has the dot', () => {
  expect(pass('{"a":{"b":["好"]}}', { field: 'a.b.0', into: 'nlp' })).toBe(`{"a":{"b":["好"]},"nlp":${RESULT}}\n`);
  expect(read('jsonl', '{"a.b":"好","a":{"b":"坏"}}', { field: 'a.b' })[0].text).toBe('好');
});

it('replaces its own earlier analysis in place, and nothing else', () => {
  const around = (result) => `{"x":{"sentences":"},"},"text":"好","sentences":${result},"id":1e2,"y":"sentences"}`;
  const [record] = read('jsonl', around(RESULT));
  record.sentences[0].xpos = ['a'];
  expect(write('jsonl', [record])).toBe(`${around(RESULT.replace('1}]', '1,"xpos":"a"}]'))}\n`);
  expect(pass('{"text":"","sentences":[]}')).toBe('{"text":"","sentences":[]}\n');
});

it.each(['3', 'null', '[]', '["好"]', RESULT.replaceAll('好', '坏'), RESULT.replace('1}]', '1,"entity":"O"}]')])(
  'never overwrites the foreign field %s', (value) => {
    const line = `{"text":"好","sentences":${value}}`;
    expect(() => pass(line)).toThrow(/line 1: .*"sentences" of its own.*--into/);
    expect(pass(line, { into: 'nlp' })).toBe(`${line.slice(0, -1)},"nlp":${RESULT}}\n`);
  });

it.each([
  ['{"text":', 'this is not JSON'],
  ['[1]', 'the record is an array'],
  ['{"body":"好"}', 'no field "text" (it has "body")'],
  ['{"text":null}', 'is null, not text'],
  [`{"text":"好","sentences":${RESULT.replace('1}]', '1,"head":1}]')}}`, 'cycle'],
  [`{"text":"好","sentences":${RESULT.replace('}]}', '}],"coordinations":[[0,2]]}')}}`, 'not nested spans'],
])('refuses %s', (line, message) => expect(() => read('jsonl', line)).toThrow(message));

it('passes over blank lines, and counts them', () => {
  expect(read('jsonl', '\n{"text":"好"}\n \n"对"').map((record) => [record.text, record.place.line])).toEqual([['好', 2], ['对', 4]]);
});

it("gives a new object with the other fields' own values", () => {
  const row = Object.freeze({ id: 2n ** 63n, at: new Date(0), text: '好' });
  const record = analysed(recordOfObject(row, place));
  expect(objectOfRecord(record)).toEqual({ ...row, sentences: JSON.parse(RESULT) });
  expect(write('jsonl', [record])).toBe(`{"id":9223372036854775808,"at":"1970-01-01T00:00:00.000Z","text":"好","sentences":${RESULT}}\n`);
});
