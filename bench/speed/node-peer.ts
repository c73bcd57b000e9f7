// node-peer.js jieba|intl FILE [WORDS_FILE]: cuts each line into words, and prints the time that took.
import { readFileSync, writeFileSync } from 'node:fs';
import { Jieba } from '@node-rs/jieba';
import { dict } from '@node-rs/jieba/dict.js';
import { peakMegabytes } from './peak-memory.js';

const [peer, file, wordsFile] = process.argv.slice(2);
const jieba = peer === 'jieba' ? Jieba.withDict(dict) : undefined;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
const cut = (line: string): string[] => jieba?.cut(line, true) ?? Array.from(segmenter.segment(line), ({ segment }) => segment);

const lines = readFileSync(file, 'utf8').split('\n');
const start = performance.now();
for (const line of lines) cut(line);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, megabytes: peakMegabytes() }));
if (wordsFile) writeFileSync(wordsFile, lines.map((line) => cut(line).join(' ')).join('\n'));
