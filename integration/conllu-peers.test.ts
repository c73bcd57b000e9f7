import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { packagePath } from '../lib/package-files.js';

// The Python packages `conllu` and `udapi`, under $PYTHON, read our CoNLL-U.

/** Each prints, for every sentence, its text comment and its words as [form, MISC, head]. */
const READERS = {
  conllu: `
import conllu
sentences = [(s.metadata["text"], [(w["form"], w["misc"] or {}, w["head"]) for w in s]) for s in conllu.parse(source)]`,
  udapi: `
import io, udapi
from udapi.block.read.conllu import Conllu
document = udapi.Document()
Conllu(filehandle=io.StringIO(source), strict=True).apply_on_document(document)
sentences = [(t.text, [(w.form, dict(w.misc), w.parent.ord) for w in t.descendants]) for t in document.trees]`,
};

const UNTIDY = '\u3000\u3000他在 New  York\t住了\u00a03 年。 # 不是注释 | 也不是_空格\\s。\u2003\n第一行\u2028第二行\u0085𠮷😀\f完\n';
const text = readFileSync(packagePath('fixtures/news.txt'), 'utf8') + UNTIDY;
let conllu: string;
let expected: { text: string; tokens: { form: string; head: number }[] }[];

beforeAll(() => {
  const zhpipe = (format: string): string =>
    execFileSync(process.execPath, [packagePath('dist/cli/main.js'), '-t', format], { input: text, encoding: 'utf8' });
  conllu = zhpipe('conllu');
  expected = zhpipe('jsonl').trimEnd().split('\n').flatMap((line) => JSON.parse(line).sentences);
});

it.each(Object.entries(READERS))('%s gets the words, the trees and the whole text back', (_, reader) => {
  const script = `import json, sys\nsource = sys.stdin.buffer.read().decode()${reader}\nprint(json.dumps(sentences))`;
  const sentences: [string, [string, Record<string, string>, number][]][] =
    JSON.parse(execFileSync(process.env.PYTHON ?? 'python3', ['-c', script], { input: conllu, encoding: 'utf8' }));

  expect(sentences.map(([, words]) => words.map(([form, , head]) => [form, head])))
    .toEqual(expected.map(({ tokens }) => tokens.map(({ form, head }) => [form, head])));
  const plain = (line: string): string => line.replace(/\p{White_Space}/gu, ' ');
  expect(sentences.map(([comment]) => plain(comment))).toEqual(expected.map((sentence) => plain(sentence.text)));

  const spaces = (escaped: string): string => JSON.parse(`"${escaped.replaceAll('\\s', ' ')}"`);
  const rebuilt = sentences.flatMap(([, words]) => words).map(([form, { SpacesBefore = '', SpaceAfter, SpacesAfter = ' ' }]) =>
    spaces(SpacesBefore) + form + (SpaceAfter === 'No' ? '' : spaces(SpacesAfter)));
  expect(rebuilt.join('')).toBe(text);
});
