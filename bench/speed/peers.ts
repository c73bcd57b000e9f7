import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scores } from '../../lib/eval/measures.js';
import { packagePath } from '../../lib/package-files.js';
import { COLOURS, plotSvg, printTable } from '../report.js';
import { rateOf, type Input, type Inputs } from './inputs.js';
import { COMMAND, scriptPath, timePeer, timeZhpipe, type Timing } from './timing.js';

const python = (name: string): string[] => [process.env.PYTHON ?? 'python3', packagePath('bench', 'speed', 'spacy-peer.py'), name];
const PEERS = {
  '@node-rs/jieba': [process.execPath, scriptPath('node-peer'), 'jieba'],
  'Intl.Segmenter': [process.execPath, scriptPath('node-peer'), 'intl'],
  'pkuseg': python('pkuseg'),
  'spaCy': python('spacy'),
};

/** Each pair runs on the same file, sized so that the peer takes some tens of seconds. */
const RACES: [flags: string, peer: keyof typeof PEERS, megabytes: number][] = [
  ['--fast -t words', '@node-rs/jieba', 88],
  ['--fast -t words', 'Intl.Segmenter', 20],
  ['-t words', 'pkuseg', 8],
  ['-t conllu', 'spaCy', 3],
  ['-t jsonl', 'spaCy', 3],
];

export function comparePeers(inputs: Inputs): void {
  const peerTimings = new Map<string, Timing>();
  const speeds = new Map<string, number>();
  const cells = (name: string, input: Input, timing: Timing): (string | number)[] => {
    if (!speeds.has(name)) speeds.set(name, input.characters / timing.seconds);
    return [name, rateOf(input, timing), Math.round(timing.megabytes)];
  };
  printTable('Beside the peers', ['Job', 'Characters/s', 'Peak MB', 'Peer', 'Characters/s', 'Peak MB', 'Ratio', 'Input MB'],
    RACES.map(([flags, peer, megabytes]) => {
      const input = inputs.news(megabytes);
      const theirs = peerTimings.get(peer) ?? timePeer([...PEERS[peer], input.path]);
      peerTimings.set(peer, theirs);
      const ours = timeZhpipe(flags, input.path);
      return [...cells(`\`${flags}\``, input, ours), ...cells(peer, input, theirs), (theirs.seconds / ours.seconds).toFixed(1), megabytes];
    }));
  plotAccuracy(inputs, speeds);
}

function plotAccuracy(inputs: Inputs, speeds: Map<string, number>): void {
  const goldFile = 'pku/sighan2005-test-gold.txt.gz';
  const raw = inputs.write('sighan.txt', inputs.text(goldFile).replace(/[^\S\n]/g, '')).path;
  const words = inputs.path('system.words');
  const zhpipe = (...args: string[]): string => execFileSync(process.execPath, [COMMAND, ...args]).toString();
  const wordF1 = (): number => wordScoreOf(zhpipe('eval', join(inputs.data, goldFile), '-f', 'words', '--system', words, '--json'));

  const scores = [...speeds].filter(([name]) => /words|jieba|Intl|pkuseg/.test(name)).map(([name, speed]) => {
    const isPeer = name in PEERS;
    const flags = name.replaceAll('`', '');
    if (isPeer) timePeer([...PEERS[name as keyof typeof PEERS], raw, words]);
    else zhpipe(...flags.split(' '), raw, '-o', words);
    return { label: isPeer ? name : `zhpipe ${flags}`, speed, f1: wordF1(), colour: isPeer ? COLOURS.other : COLOURS.ours };
  });
  printTable('Words on the SIGHAN 2005 PKU test set', ['System', 'F1'], scores.map(({ label, f1 }) => [label, f1.toFixed(2)]));
  writeFileSync(packagePath('docs', 'accuracy-speed.svg'), plotSvg({
    x: { label: 'Characters a second on one core', ticks: [3e4, 1e5, 3e5, 1e6, 3e6, 1e7, 3e7], isLogarithmic: true },
    y: { label: 'Word F1, SIGHAN PKU', ticks: [75, 80, 85, 90, 95, 100] },
    series: scores.map(({ label, speed, f1, colour }) => ({ label, colour, points: [[speed, f1]] })),
  }));
}

function wordScoreOf(json: string): number {
  return (JSON.parse(json) as { system: Scores }).system.figures.words!.f1;
}
