import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { packagePath } from '../lib/package-files.js';

// Opens `-t html` in headless Chromium ($CHROMIUM, else `chromium`), and checks what the browser has laid out.

const folder = mkdtempSync(join(tmpdir(), 'zhpipe-html-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs in the browser, on the page's document. */
function survey(page: Document): object {
  const overlap = (a: DOMRect, b: DOMRect): boolean => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const sentences = [...page.querySelectorAll('section')].map((section) => {
    const texts = (selector: string): (string | null)[] => [...section.querySelectorAll(selector)].map((element) => element.textContent);
    const boxes = (selector: string): DOMRect[] => [...section.querySelectorAll<SVGGraphicsElement>(selector)].map((element) => element.getBBox());
    const svg = section.querySelector('svg')!;
    const [drawn, frame] = [svg.getBBox(), svg.viewBox.baseVal];
    const words = texts('.word');
    return {
      text: texts('h2')[0],
      words,
      relations: texts('.arc text'),
      codes: texts('.node text').sort(),
      spans: boxes('.span').map((span) => boxes('.word').flatMap((word, index) => (overlap(word, span) ? words[index] : [])).join('')),
      collisions: boxes('text').filter((box, index, all) => all.slice(0, index).some((other) => overlap(box, other))).length,
      isClipped: drawn.x < frame.x || drawn.y < frame.y || drawn.x + drawn.width > frame.width || drawn.y + drawn.height > frame.y + frame.height,
    };
  });
  return { title: page.title, foreign: page.querySelectorAll('script, img, link, b').length, sentences };
}

/** The page allows no script of its own, so it is surveyed from a frame around it. */
function render(flags: string[], input: string): ReturnType<typeof JSON.parse> {
  writeFileSync(join(folder, 'page.html'), execFileSync(process.execPath, [packagePath('dist/cli/main.js'), ...flags, '-t', 'html'], { input }));
  writeFileSync(join(folder, 'frame.html'), `<iframe src="page.html"></iframe><pre></pre><script>
    onload = () => (document.querySelector('pre').textContent = encodeURIComponent(JSON.stringify((${survey})(frames[0].document))));
  </script>`);
  const dom = execFileSync(process.env.CHROMIUM ?? 'chromium', [
    '--headless', '--no-sandbox', '--disable-gpu', '--disable-background-networking', '--allow-file-access-from-files',
    `--user-data-dir=${join(folder, 'profile')}`, '--dump-dom', `file://${join(folder, 'frame.html')}`,
  ], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  return JSON.parse(decodeURIComponent(/<pre>(.*)<\/pre>/.exec(dom)![1]));
}

const fixture = (name: string): string => readFileSync(packagePath('fixtures', name), 'utf8');

it('draws arcs, codes and spans where they belong', () => {
  const { sentences } = render(['convert', '-f', 'conllu'], fixture('treebank.conllu'));
  expect(sentences).toHaveLength(12);
  expect(sentences[0].relations).toEqual(['nmod', 'nsubj', 'root', 'nummod', 'nmod', 'obj', 'punct']);
  expect(sentences[0].codes).toEqual(['1', '11', '2', '23', '4', '5']);
  expect(sentences[10].spans).toEqual(['城市和乡村的道路以及河流和湖泊的堤坝', '城市和乡村', '河流和湖泊']);
});

it('lays out analysed news with no text over other text, and nothing cut off', () => {
  const news = fixture('news.txt');
  const { sentences } = render([], news);
  expect(sentences.flatMap(({ words }) => words).join('')).toBe(news.replaceAll('\n', ''));
  expect(sentences.filter(({ collisions, isClipped }) => collisions > 0 || isClipped)).toEqual([]);
});

it('shows markup in the input as text', () => {
  const words = ['<b>粗体</b>', '</svg></section>', '<script>document.title="改了"</script>', '&amp;', '<!--', '"\''];
  const page = render(['convert', '-f', 'words'], words.join(' '));
  expect(page).toMatchObject({ title: 'zhpipe', foreign: 0, sentences: [{ text: words.join(''), words, collisions: 0 }] });
});
