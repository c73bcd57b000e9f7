import { legalTransitions, type Chain } from '../../crf/chain.js';
import { batchesOf } from '../../nn/engine.js';
import { CUT, JOIN, OPEN, type Characters, type Cutter } from '../characters.js';
import type { Piece } from './inputs.js';

// The first two begin a word, and the last two go on with one.
const TAGS = ['B', 'S', 'M', 'E'] as const;
const [B, S, M, E] = TAGS.keys();

export const BMES: Chain = {
  tagCount: TAGS.length,
  transitions: legalTransitions(TAGS, (from, to) => (from === 'B' || from === 'M') === (to === 'M' || to === 'E')),
};

// A longer sentence is read in pieces that overlap by CONTEXT characters on each side.
const PIECE = 512;
const CONTEXT = 32;
export const LONGEST_PIECE = PIECE + 2 * CONTEXT;

/** Decides the gaps before the characters `keepFrom` up to `keepTo`. */
interface DecidingPiece extends Piece {
  keepFrom: number;
  keepTo: number;
}

/** Gives each piece's characters their tags. `ruled` has the gaps that the rules have settled. */
export type PieceTagger = (codes: Uint16Array, ruled: Uint8Array, pieces: Piece[]) => number[][];

export function pieceCutter(tagPieces: PieceTagger): Cutter {
  return (characters) => {
    const { codes, gaps } = characters;
    // Overlapping pieces must all see the rules' gaps, not each other's decisions.
    const ruled = gaps.slice(0, characters.bounds.at(-1));
    for (const pieces of batchesOf(piecesOf(characters), ({ from, to }) => to - from)) {
      tagPieces(codes, ruled, pieces).forEach((tags, index) => {
        const { from, keepFrom, keepTo } = pieces[index];
        for (let at = keepFrom; at < keepTo; at++) if (gaps[at] === OPEN) gaps[at] = tags[at - from] <= S ? CUT : JOIN;
      });
    }
  };
}

function piecesOf({ bounds }: Characters): DecidingPiece[] {
  const pieces: DecidingPiece[] = [];
  for (let sentence = 0; sentence + 1 < bounds.length; sentence++) {
    const [start, end] = [bounds[sentence], bounds[sentence + 1]];
    for (let keepFrom = start; keepFrom < end; keepFrom += PIECE) {
      const keepTo = Math.min(keepFrom + PIECE, end);
      pieces.push({ from: Math.max(keepFrom - CONTEXT, start), to: Math.min(keepTo + CONTEXT, end), keepFrom, keepTo });
    }
  }
  return pieces;
}

export function goldTags(gaps: Uint8Array): Uint8Array {
  return gaps.map((gap, at) => {
    const endsWord = gaps[at + 1] !== JOIN;
    return gap === CUT ? (endsWord ? S : B) : endsWord ? E : M;
  });
}

/** The paper's decoding: from left to right, the best tag of those that may follow the last. Emissions are [character][tag]. */
export function greedyTags(emissions: Float32Array, length: number): number[] {
  const tags: number[] = [];
  for (let at = 0, last = S; at < length; at++) {
    const first = last === B || last === M ? M : B;
    tags.push((last = first + Number(emissions[at * TAGS.length + first + 1] > emissions[at * TAGS.length + first])));
  }
  return tags;
}
