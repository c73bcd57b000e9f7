// The four papers' experiments. Usage: npm run bench -- experiments DATA [SECTION…]
// With no section named, it writes docs/results.md. Named ones are printed, so that several cores can share the runs.
import { writeFileSync } from 'node:fs';
import { oneOf } from '../lib/errors.js';
import { attachSection } from './experiments/attach.js';
import { coordinateSection } from './experiments/coordinate.js';
import { ALPHA, type Section } from './experiments/page.js';
import { segmentSection } from './experiments/segment.js';
import { splitSection } from './experiments/split.js';

const SECTIONS: Record<string, Section> = { split: splitSection, segment: segmentSection, attach: attachSection, coordinate: coordinateSection };

const INTRODUCTION = [
  "# The papers' results, on our data",
  "Each paper's main experiment, with its own figures beside ours. **The data differ in every case,** so compare the differences between methods, and not the levels. These are small models on small corpora: the shipped packs' scores are in their cards.",
  `A claim **holds** if it is ahead here, **fails** if it is behind, and is *not shown* if the difference could be chance. Where a p-value is given, it is from the one-sided [m×2 t-test](experiments.md#comparing-two-methods) at ${ALPHA}, and a claim fails if the reverse is significant.`,
  '`npm run bench -- experiments DATA` writes this page, in about two hours on one core with [tfjs-node](training.md#tfjs-node). It keeps finished runs with the folds of `zhpipe compare`, and so resumes. The [methods](experiments.md#methods) can be run on your own data.',
];

const [data, ...names] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder.');
const blocks: string[] = [];
for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) blocks.push(...(await SECTIONS[oneOf('section', name, Object.keys(SECTIONS))](data)));
if (names.length > 0) console.log(blocks.join('\n\n'));
else writeFileSync('docs/results.md', `${[...INTRODUCTION, ...blocks].join('\n\n')}\n`);
