import type { Pack } from '../../pack/pack.js';
import type { Fold } from '../../text/fold.js';
import { kindOf, SPACE } from '../../text/kinds.js';
import { FastKernel } from './kernel.js';
import { LANES, LONGEST_NGRAM, type FastConfig, type FastModel } from './model.js';

export function loadFastKernel(pack: Pack, lexicon: readonly string[] = []): FastKernel {
  return fastKernel(pack.read<FastConfig>('fast') as FastModel, pack.fold, lexicon);
}

export function fastKernel(model: FastModel, fold: Fold, lexicon: readonly string[] = []): FastKernel {
  const kernel = FastKernel.of(model);
  if (lexicon.length > 0) addLexicon(kernel, model.config, fold, lexicon);
  return kernel;
}

/** Each word votes as a rare word of the model's own dictionary does. */
function addLexicon(kernel: FastKernel, { lexiconVotes }: FastConfig, fold: Fold, lexicon: readonly string[]): void {
  const words = new Set(lexicon.map((word) => folded(word, fold)));
  let ngrams = 1;
  for (const word of words) ngrams += word.length <= LONGEST_NGRAM ? word.length : LONGEST_NGRAM * (word.length - LONGEST_NGRAM + 1);
  // That is an upper bound, which leaves about two n-grams to a bucket of eight: hardly any finds its bucket full.
  kernel.addTable(Math.max(8, Math.ceil(Math.log2(ngrams / 4))));

  for (const word of words) {
    const units: number[] = [];
    for (let at = 0; at < word.length; at++) units.push(word.charCodeAt(at));
    if (units.length < 2) continue;
    if (units.length <= LONGEST_NGRAM) kernel.insert(units, lexiconVotes[units.length]);
    else addLongWord(kernel, units, lexiconVotes[LONGEST_NGRAM]);
  }
}

/** A word longer than any n-gram goes in as pieces, which between them vote once on each of its gaps. */
function addLongWord(kernel: FastKernel, units: number[], votes: number[]): void {
  const inside = Math.min(...votes.slice(1, -1));
  for (let done = 0; done < units.length;) {
    const start = Math.min(Math.max(done - 1, 0), units.length - LONGEST_NGRAM);
    const pieceVotes = Array.from({ length: LANES }, (_, lane) => {
      const gap = start + lane;
      if (gap === 0 || gap === units.length) return votes[lane];
      return gap >= done && lane > 0 && lane < LONGEST_NGRAM ? inside : 0;
    });
    kernel.insert(units.slice(start, start + LONGEST_NGRAM), pieceVotes);
    done = start + LONGEST_NGRAM;
  }
}

function folded(word: string, fold: Fold): string {
  let result = '';
  for (let at = 0; at < word.length; at++) {
    if (kindOf(word.charCodeAt(at)) !== SPACE) result += String.fromCharCode(fold[word.charCodeAt(at)]);
  }
  return result;
}
