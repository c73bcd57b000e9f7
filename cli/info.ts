import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { explainRelation, explainUpos, SPAN_TAGS, xposExplainer } from '../lib/formats/glossary.js';
import { Pack, type Labels, type PartName } from '../lib/pack/pack.js';

const PART_JOBS: Record<PartName, string> = {
  text: 'character table',
  segment: 'words',
  fast: 'words, with --fast',
  tag: 'tags',
  coordinate: 'coordination spans',
  split: 'binary trees',
  attach: 'dependency trees',
};

const UNKNOWN_LABEL = "a label of the pack's training data; see that corpus's guidelines";

export function define(command: Command): void {
  command
    .description("Show a pack's card and parts, or what its tags and relations mean.")
    .option('--model <pack>', 'news, ud, or the path of a pack', 'news')
    .option('--tags', 'explain every tag and relation that the pack gives')
    .addHelpText('after', '\nExamples:\n  zhpipe info\n  zhpipe info --model ud --tags')
    .action(({ model, tags }: { model: string; tags?: boolean }) => {
      const pack = Pack.open(model);
      process.stdout.write((tags ? tagSections(pack) : [...card(pack), parts(pack)]).join('\n'));
    });
}

function card({ folder }: Pack): string[] {
  const path = join(folder, 'card.md');
  return existsSync(path) ? [`${new TextDecoder().decode(readFileSync(path)).trimEnd()}\n`] : [];
}

function parts(pack: Pack): string {
  const rows = (Object.keys(PART_JOBS) as PartName[]).filter((name) => pack.parts[name]).map((name) => {
    // Reading a part checks it, so a damaged pack is not described as if it were whole.
    pack.read(name);
    const megabytes = statSync(join(pack.folder, `${name}.bin`)).size / 1e6;
    return [name, PART_JOBS[name], pack.parts[name]!.method ?? '-', `${megabytes.toFixed(1)} MB`];
  });
  return section(`Parts of the pack "${pack.name}", in ${pack.folder}`, [['part', 'gives', 'method', 'size'], ...rows]);
}

function tagSections(pack: Pack): string[] {
  const labelsOf = (kind: keyof Labels): string[] =>
    [...new Set(Object.values(pack.parts).flatMap((part) => part.labels?.[kind] ?? []))]
      .filter(Boolean)
      .sort((a, b) => a.localeCompare(b, 'en'));
  const { standard, explain } = xposExplainer(labelsOf('xpos'));
  const spanTags = pack.parts.coordinate ? [...SPAN_TAGS.keys()] : [];
  const kinds: [title: string, labels: string[], explain: (label: string) => string | undefined][] = [
    [`XPOS: parts of speech${standard ? ` by the ${standard} standard` : ''}`, labelsOf('xpos'), explain],
    ['UPOS: universal parts of speech', labelsOf('upos'), explainUpos],
    ['Relations: what a word is to its head', labelsOf('deprels'), explainRelation],
    ['Span tags: how the coordination model marks a span', spanTags, (tag) => SPAN_TAGS.get(tag)],
  ];
  const sections = kinds.filter(([, labels]) => labels.length > 0).map(([title, labels, meaningOf]) =>
    section(title, labels.map((label) => [label, meaningOf(label) ?? UNKNOWN_LABEL])));
  return sections.length > 0 ? sections : [`The pack "${pack.name}" gives no tags or relations.\n`];
}

function section(title: string, rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ').trimEnd()}\n`);
  return `${title}\n${lines.join('')}`;
}
