import type { Sentence, TextRecord } from '../../record.js';
import { sentencesFor } from '../faults.js';
import { spooled, type Written } from '../spool.js';
import { huffmanCodes } from '../trees.js';
import { drawSentence } from './figure.js';
import { escapeHtml } from './markup.js';

const STYLE = `
:root { color-scheme: light dark; --page: #f5f4f0; --card: #fff; --ink: #1d232b; --soft: #656e7a; --rule: #e1dfd8;
  --arc: #2a62a8; --tree: #1f7a5c; --span: #e9a41c; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171b; --card: #1e2329; --ink: #e9ebee; --soft: #9aa4b0; --rule: #333a43; --arc: #85b4f0; --tree: #6bcba6; }
}
body { margin: 0; padding: 20px 24px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
header { display: flex; flex-wrap: wrap; gap: 4px 22px; align-items: baseline; margin-bottom: 14px;
  color: var(--soft); font-size: 13px; }
h1 { margin: 0; color: var(--ink); font-size: 18px; }
header i { display: inline-block; width: 18px; height: 3px; margin-right: 7px; vertical-align: middle; border-radius: 2px; }
section { margin-bottom: 14px; padding: 12px 18px; background: var(--card); border: 1px solid var(--rule); border-radius: 8px;
  content-visibility: auto; contain-intrinsic-size: auto 480px; }
h2 { margin: 0 0 6px; font-size: 17px; font-weight: 500; white-space: pre-wrap; overflow-wrap: anywhere; }
.place, .codes { color: var(--soft); font-size: 12px; overflow-wrap: anywhere; }
.place a { color: inherit; text-decoration: none; }
figure { margin: 0; overflow-x: auto; }
svg { display: block; }
text { text-anchor: middle; fill: var(--ink); font-size: 11px; white-space: pre; }
.word { font-size: 18px; }
.tag { fill: var(--soft); }
.span { fill: var(--span); fill-opacity: .17; stroke: var(--span); }
.arc path, .node path { fill: none; stroke: var(--arc); stroke-width: 1.2; }
.arc .tip { fill: var(--arc); stroke: none; }
.arc text { fill: var(--arc); }
.arc rect { fill: var(--card); }
.node path { stroke: var(--tree); }
.node rect { fill: var(--card); stroke: var(--tree); }
.node text { fill: var(--tree); }
.arc:hover path, .node:hover path { stroke-width: 2.6; }
.arc:hover text, .node:hover text { font-weight: 700; }
@media print { section { break-inside: avoid; content-visibility: visible; } svg { max-width: 100%; height: auto; } }
`;

// The page has no script, and its policy lets it run and fetch nothing.
export const HTML_HEADER = `<!DOCTYPE html>
<html lang="zh">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>zhpipe</title>
<style>${STYLE}</style>
</head>
<body>
<header lang="en"><h1>zhpipe</h1>
<span><i style="background: var(--arc)"></i>dependencies, from head to dependent</span>
<span><i style="background: var(--span); height: 11px; opacity: .5"></i>coordination spans</span>
<span><i style="background: var(--tree)"></i>binary tree, with Huffman codes</span>
</header>
<main>
`;

export const HTML_FOOTER = '</main>\n</body>\n</html>\n';

export function writeHtml(record: TextRecord): Written {
  return spooled(sentencesFor('html', record), (sentence, index) => section(sentence, index + 1, record));
}

function section(sentence: Sentence, number: number, { place }: TextRecord): string {
  const id = `s${place.fileNumber}-${place.line}-${number}`;
  const where = [place.file, `line ${place.line}`, `sentence ${number}`, sentence.cut && 'cut from a longer one'].filter(Boolean);
  const codes = sentence.gapDepths && huffmanCodes(sentence.gapDepths).map(String);
  return `<section id="${id}">
<div class="place" lang="en"><a href="#${id}">${escapeHtml(where.join(' · '))}</a></div>
<h2>${escapeHtml(sentence.text)}</h2>
<figure tabindex="0">${drawSentence(sentence, codes)}</figure>
${codes?.length ? `<div class="codes" lang="en">Huffman codes: ${codes.join(' ')}</div>\n` : ''}</section>
`;
}
