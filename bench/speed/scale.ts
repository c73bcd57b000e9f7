import { writeFileSync } from 'node:fs';
import { packagePath } from '../../lib/package-files.js';
import { COLOURS, plotSvg, printTable } from '../report.js';
import { rateOf, type Inputs } from './inputs.js';
import { timeZhpipe, type Timing } from './timing.js';

const CURVE_POINTS = 200;

/** `-t conllu` at two sizes, for flat memory, and on one worker and two. */
export function timeScaling(inputs: Inputs): void {
  const runs = [['-t conllu', 10, 1], ['-t conllu', 10, 2], ['-t conllu', 100, 2], ['-t jsonl', 10, 2]] as const;
  printTable('Workers and memory', ['Job', 'Input MB', 'Workers', 'Seconds', 'Characters/s', 'Peak MB'], runs.map(([flags, megabytes, workers]) => {
    const input = inputs.news(megabytes);
    const timing = timeZhpipe(flags, input.path, workers);
    return [`\`${flags}\``, megabytes, workers, timing.seconds.toFixed(1), rateOf(input, timing), Math.round(timing.megabytes)];
  }));
}

export function timeGigabyte(inputs: Inputs): void {
  const input = inputs.news(1000);
  const runs = ['--fast -t words', '-t conllu'].map((flags) => ({ flags, ...timeZhpipe(flags, input.path, 2) }));
  printTable('A gigabyte, on two workers', ['Job', 'Seconds', 'Characters/s', 'Peak MB'],
    runs.map((run) => [`\`${run.flags}\``, run.seconds.toFixed(0), rateOf(input, run), Math.round(run.megabytes)]));
  writeFileSync(packagePath('docs', 'memory.svg'), plotSvg({
    x: { label: 'Percent of the run', ticks: [0, 25, 50, 75, 100] },
    y: { label: 'Resident memory, MB', ticks: [0, 100, 200, 300, 400] },
    series: runs.map((run, index) => ({ label: run.flags, points: curveOf(run), colour: Object.values(COLOURS)[index] })),
  }));
}

function curveOf({ seconds, samples = [] }: Timing): [number, number][] {
  const step = Math.ceil(samples.length / CURVE_POINTS);
  return samples.filter((_, index) => index % step === 0).map(([at, megabytes]) => [(100 * at) / seconds, megabytes]);
}
