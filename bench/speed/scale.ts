import { writeFileSync } from 'node:fs';
import { packagePath } from '../../lib/package-files.js';
import { COLOURS, plotSvg, printTable } from '../report.js';
import { inLongLines, rateOf, type Inputs } from './inputs.js';
import { timeZhpipe, type Timing } from './timing.js';

const CURVE_POINTS = 200;

/** One worker against two, and memory at small and large sizes. `-t conllu` goes up to `mostMegabytes`. */
export function timeScaling(inputs: Inputs, mostMegabytes: number): void {
  // Ordinary lines come first, so that the heaps have grown as they would in a mixed corpus.
  const longLines = { kind: ', lines of 1 MB', text: (size: number): string => inputs.newsText(1) + inLongLines(inputs.newsText(size - 1)) };
  const tinySentences = { kind: ', lines of 165,000 sentences', text: (size: number): string => inLongLines('好。'.repeat(165_000 * size)) };
  const runs = [
    { flags: '--fast -t words', size: 1000, workers: 1 },
    { flags: '--fast -t words', size: 1000, workers: 2, colour: COLOURS.other },
    { flags: '-t conllu', size: 10, workers: 1 },
    { flags: '-t conllu', size: 10, workers: 2 },
    { flags: '-t conllu', size: mostMegabytes, workers: 2, colour: COLOURS.ours },
    { flags: '-t jsonl', size: 6, workers: 2 },
    { flags: '-t conllu', size: 10, workers: 2, special: longLines },
    { flags: '-t jsonl', size: 10, workers: 2, special: longLines },
    { flags: '-t jsonl', size: 4, workers: 2, special: tinySentences },
  ].map((run) => {
    const input = run.special ? inputs.write('special.txt', run.special.text(run.size)) : inputs.news(run.size);
    return { ...run, input, ...timeZhpipe(run.flags, input.path, run.workers) };
  });
  printTable('Workers and memory', ['Job', 'Input MB', 'Workers', 'Seconds', 'Characters/s', 'Peak MB'], runs.map((run) => [
    `\`${run.flags}\`${run.special?.kind ?? ''}`,
    run.size, run.workers, run.seconds.toFixed(1), rateOf(run.input, run), Math.round(run.megabytes),
  ]));
  writeFileSync(packagePath('docs', 'memory.svg'), plotSvg({
    x: { label: 'Percent of the run, on two workers', ticks: [0, 25, 50, 75, 100] },
    y: { label: 'Resident memory, MB', ticks: [0, 100, 200, 300, 400] },
    series: runs.flatMap(({ flags, size, colour, ...timing }) => (colour ? { label: `${flags}, ${size} MB`, points: curveOf(timing), colour } : [])),
  }));
}

function curveOf({ seconds, samples = [] }: Timing): [number, number][] {
  const step = Math.ceil(samples.length / CURVE_POINTS);
  return samples.filter((_, index) => index % step === 0).map(([at, megabytes]) => [(100 * at) / seconds, megabytes]);
}
