import type { Sentence } from '../record.js';
import type { Fold } from '../text/fold.js';
import { ScannedText } from '../text/scanned-text.js';
import { CUT, type Characters } from './characters.js';

export interface TrainingCharacters extends Characters {
  /** JOIN or CUT for every gap, as the sentences' words have it. Where `gaps` is not OPEN, the rules may disagree. */
  gold: Uint8Array;
}

/** Kept, as each has a WebAssembly memory of its own. */
const scanners = new WeakMap<Fold, ScannedText>();

/** Gold sentences as a Cutter would get them, one for one: folded, with no white space, and with the gaps that rules settle. */
export function charactersOf(sentences: Sentence[], fold: Fold): TrainingCharacters {
  const scanned = scanners.get(fold) ?? new ScannedText(fold);
  scanners.set(fold, scanned);
  scanned.clear();
  const gold = new Uint8Array(sentences.reduce((length, { text }) => length + text.length, 0));
  const bounds = [0];
  for (const { text, starts } of sentences) {
    scanned.writeWordGaps(scanned.add(text), starts, gold);
    bounds.push(scanned.length);
  }
  const { codes, gaps, length } = scanned;
  return { codes: codes.slice(0, length), gaps: gaps.slice(0, length), gold: gold.subarray(0, length), bounds };
}

/** Word F1 in percent, once a Cutter has settled `gaps`. */
export function wordScore({ gaps, gold }: TrainingCharacters): number {
  let words = 0;
  let correct = 0;
  let agrees = false;
  for (let index = 0; index <= gold.length; index++) {
    const cuts = index === gold.length ? 2 : Number(gaps[index] === CUT) + Number(gold[index] === CUT);
    if (index < gold.length) words += cuts;
    if (cuts === 2 && agrees) correct++;
    if (cuts > 0) agrees = cuts === 2;
  }
  return words === 0 ? 0 : (200 * correct) / words;
}
