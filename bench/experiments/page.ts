// The parts that every paper's section is made of.
import { join } from 'node:path';
import { Folds } from '../../lib/compare/folds.js';
import { defaultFolder, digest, kept } from '../../lib/compare/kept.js';
import { meanOf, testFolds, type Comparison } from '../../lib/compare/sequential-test.js';
import type { Contestant } from '../../lib/compare/trial.js';
import type { Scores } from '../../lib/eval/measures.js';
import { readCorpus } from '../../lib/formats/corpus.js';
import type { Sentence } from '../../lib/record.js';
import type { StageName } from '../../lib/stage.js';
import { table } from '../report.js';

/** Returns Markdown, a block at a time. */
export type Section = (data: string) => Promise<string[]>;

export const ALPHA = 0.05;
const PARTITIONS = 3;

export const signed = (value: number, digits = 2): string => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;
export const counted = (value: number): string => value.toLocaleString('en');

export async function readAll(data: string, file: string): Promise<Sentence[]> {
  const lots: Sentence[][] = [];
  for await (const lot of readCorpus(join(data, file))) lots.push(lot);
  return lots.flat();
}

export function openFolds(stage: StageName, sentences: Sentence[]): Promise<Folds> {
  return Folds.open(stage, [{ file: stage, repeat: 1, sentences }], {
    seed: 1,
    folder: defaultFolder(),
    onTrain: (method, partition, half) => console.error(`${stage} ${method}: fold ${partition + 1}.${half + 1}`),
  });
}

/** The six folds of 3×2 cross-validation. */
export async function crossValidate(folds: Folds, contestant: Contestant): Promise<Scores[]> {
  const scores: Scores[] = [];
  for (let fold = 0; fold < 2 * PARTITIONS; fold++) scores.push(await folds.scores(contestant, fold >> 1, fold & 1));
  return scores;
}

/** One run on a whole training set, kept as the folds are. */
export function keptRun<Result>(name: string, contestant: Contestant, train: Sentence[], work: () => Promise<Result>): Promise<Result> {
  return kept(defaultFolder(), [name, contestant, digest(train.map(({ text }) => text))], () => {
    console.error(name);
    return work();
  });
}

export type Claim = [claim: string, inPaper: string, here: string, verdict: string];

export const claimsTable = (claims: Claim[]): string => table(['Claim', 'In the paper', 'Here', 'Verdict'], claims);

function verdict(isAhead: boolean, isBehind: boolean): string {
  return isAhead ? '**Holds**' : isBehind ? '**Fails**' : 'Not shown';
}

/** A claim that A is better than B, judged by the t-test. It fails if B is significantly better. */
export function testedClaim(claim: string, inPaper: string, { m, folds, p }: Comparison): Claim {
  const shownP = p < 0.001 ? 'p < 0.001' : p > 0.999 ? 'p > 0.999' : `p = ${p.toFixed(3)}`;
  return [claim, inPaper, `${signed(meanOf(folds.map(([a, b]) => a - b)))}, ${shownP}, m = ${m}`, verdict(p < ALPHA, p > 1 - ALPHA)];
}

/** The t-test on scores that are at hand, fold by fold. */
export const paired = (a: number[], b: number[]): Comparison => testFolds(a.map((score, fold) => [score, b[fold]]));

/** A claim of a gain, from single runs. A difference within `noise` shows nothing. */
export function singleRunClaim(claim: string, inPaper: string, gain: number, noise: number): Claim {
  return [claim, inPaper, signed(gain), verdict(gain > noise, gain < -noise)];
}
