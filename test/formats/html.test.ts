import { expect, it } from 'vitest';
import { deriveStructure } from '../../lib/formats/derive.js';
import { conllu, fixture, read, write } from './helpers.js';

const count = (page, className) => page.split(`class="${className}"`).length - 1;

it('draws an arc for each word, a node for each gap and a box for each span', () => {
  const record = read('conllu', fixture('treebank.conllu'))[10];
  deriveStructure(record.sentences[0]);
  const page = write('html', [record]);
  expect(['word', 'arc', 'node', 'span'].map((className) => count(page, className))).toEqual([15, 15, 14, 3]);
  expect(page).not.toMatch(/NaN|undefined|<script|https?:/);
});

it('draws words alone', () => {
  const page = write('html', read('words', '我们 班'));
  expect(['word', 'arc', 'node'].map((className) => count(page, className))).toEqual([2, 0, 0]);
});

it('keeps words, labels and file names as text', () => {
  const page = write('html', read('conllu', conllu('<b>&amp; <b> 0 <b>'), { file: '"><b>' }));
  expect(page).not.toContain('<b>');
  expect(page).toContain('<h2>&lt;b&gt;&amp;amp;</h2>');
});
