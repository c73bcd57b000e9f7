import { writeFileSync } from 'node:fs';
import { packagePath } from '../../lib/package-files.js';
import { COLOURS, plotSvg, printTable } from '../report.js';
import { inLongLines, rateOf, type Inputs } from './inputs.js';
import { timeZhpipe, type Timing } from './timing.js';

const CURVE_POINTS = 200;

/** One worker against two, and memory at small and large sizes. `-t conllu` goes up to `mostMegabytes`. */
export function timeScaling(inputs: Inputs, mostMegabytes: number): void {
  const runs = [
    { flags: '--fast -t words', size: 1000, workers: 1 },
    { flags: '--fast -t words', size: 1000, workers: 2, colour: COLOURS.other },
    { flags: '-t conllu', size: 10, workers: 1 },
    { flags: '-t conllu', size: 10, workers: 2 },
    { flags: '-t conllu', size: mostMegabytes, workers: 2, colour: COLOURS.ours },
    { flags: '-t jsonl', size: 6, workers: 2 },
    { flags: '-t conllu', size: 6, workers: 2, hasLongLines: true },
    { flags: '-t jsonl', size: 6, workers: 2, hasLongLines: true },
  ].map((run) => {
    const input = run.hasLongLines ? inputs.write('long.txt', inLongLines(inputs.newsText(run.size))) : inputs.news(run.size);
    return { ...run, input, ...timeZhpipe(run.flags, input.path, run.workers) };
  });
  printTable('Workers and memory', ['Job', 'Input MB', 'Workers', 'Seconds', 'Characters/s', 'Peak MB'], runs.map((run) => [
    `\`${run.flags}\`${run.hasLongLines ? ', lines of 1 MB' : ''}`,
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
