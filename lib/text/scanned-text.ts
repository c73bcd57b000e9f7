import { CUT, JOIN, OPEN, type Characters } from '../segment/characters.js';
import type { Fold } from './fold.js';
import {
  COMBINING, DELIMITER, DIGIT, EMOJI, FLAG_HALF, HAN, INVISIBLE, isAlphanumeric, JOINER, KIND_COUNT, kindAt, kindOf, KNOWN_KINDS,
  LETTER, LINE_BREAK, PAUSE, PERIOD, SPACE, SYMBOL,
} from './kinds.js';
import { TextMemory } from './text-memory.js';
import { protectTokens } from './tokens.js';

/** One scanned text: characters `first` up to `pastLast` of its batch. */
export interface Passage {
  text: string;
  first: number;
  pastLast: number;
  /** The characters that are stops, periods, quotes or brackets. */
  delimiters: number[];
  /** The characters that follow a line break. */
  lineStarts: number[];
  /** Only a dictionary's word can hold white space. */
  hasSpaceInWord: boolean;
}

const ZERO_WIDTH_JOINER = 0x200d;
const KEYCAP = 0x20e3;
/** A run of one of these is one mark: …… and ——. */
const DRAWN_OUT = '…⋯—─―-－.．';
const INITIAL_CAPACITY = 1 << 16;
/** Memory that one very long line needed is given back. */
const KEPT_CAPACITY = 1 << 21;

/** The gap between two characters, at `kindBefore * KIND_COUNT + kindAfter`. */
const GAP_BETWEEN = Uint8Array.from({ length: KIND_COUNT ** 2 }, (_, pair) => {
  const kinds = [Math.floor(pair / KIND_COUNT), pair % KIND_COUNT];
  if (kinds.every(isAlphanumeric) || kinds.every((kind) => kind === INVISIBLE)) return JOIN;
  if (kinds.includes(HAN) && kinds.includes(PERIOD)) return CUT;
  return kinds.every((kind) => [HAN, PERIOD, SYMBOL, LETTER, DIGIT].includes(kind)) ? OPEN : CUT;
});

/** Gathers texts into one batch of Characters, and settles the gaps that need no model. It can be cleared and used again. */
export class ScannedText implements Characters {
  memory!: TextMemory;
  codes!: Uint16Array;
  gaps!: Uint8Array;
  /** As written, where `codes` are folded. */
  units!: Uint16Array;
  /** Where each character stands in its own text. */
  offsets!: Int32Array;
  bounds = [0];
  length = 0;

  constructor(private readonly fold: Fold) {
    this.moveTo(new TextMemory(INITIAL_CAPACITY));
  }

  clear(): void {
    this.length = 0;
    this.bounds = [0];
    if (this.memory.capacity > KEPT_CAPACITY) this.moveTo(new TextMemory(INITIAL_CAPACITY));
  }

  /** Makes room for `capacity` characters in all. The arrays may move. */
  reserve(capacity: number): void {
    if (capacity > this.memory.capacity) this.moveTo(new TextMemory(Math.max(capacity, 2 * this.memory.capacity)));
  }

  /** Appends the characters of a text. The caller then ends its sentences. */
  add(text: string): Passage {
    this.reserve(this.length + text.length + 1);
    const passage: Passage = { text, first: this.length, pastLast: this.length, delimiters: [], lineStarts: [], hasSpaceInWord: false };
    const alphanumericStarts = this.scan(passage);
    if (alphanumericStarts.length > 0) protectTokens(text, alphanumericStarts, this.offsets, this.gaps);
    this.length = passage.pastLast;
    this.gaps[passage.first] = CUT;
    this.gaps[passage.pastLast] = CUT;
    return passage;
  }

  /** Ends a sentence before character `index`, unless it would be empty. */
  endSentence(index: number): void {
    if (index === this.bounds[this.bounds.length - 1]) return;
    this.bounds.push(index);
    this.gaps[index] = CUT;
  }

  /** Sets the gaps of a passage to those of known words. */
  writeWordGaps({ first, pastLast }: Passage, wordStarts: readonly number[], gaps: Uint8Array): void {
    for (let index = first, word = 0; index < pastLast; index++) {
      gaps[index] = index === first ? CUT : JOIN;
      for (; word < wordStarts.length && wordStarts[word] <= this.offsets[index]; word++) gaps[index] = CUT;
    }
  }

  /** Settles each gap from the characters on its two sides. Returns the characters that begin a run of letters and digits. */
  private scan(passage: Passage): number[] {
    const { text, first } = passage;
    const { codes, units, gaps, offsets, fold } = this;
    const { kernel, bytes, unitTable } = this.memory;
    // The text is put where its characters will be, and closes up over its white space as it is scanned.
    bytes.write(text, units.byteOffset + 2 * first, 'utf16le');
    const alphanumericStarts: number[] = [];
    let index = first;
    let previous = SPACE;

    for (let at = 0; at < text.length; at++) {
      // Han characters and commas are most of any text. The kernel takes those that it has met before.
      const common = kernel.scanCommon(first, at, text.length, index, previous);
      if (common > 0) {
        at += common;
        index += common;
        previous = KNOWN_KINDS[units[index - 1]];
        if (at === text.length) break;
      }

      const unit = units[first + at];
      const codePoint = unit >= 0xd800 && unit < 0xdc00 ? text.codePointAt(at)! : unit;
      let kind = kindOf(codePoint);
      if (kind === SPACE) {
        if (unit !== 0x20 && LINE_BREAK.test(text[at])) passage.lineStarts.push(index);
        previous = SPACE;
        continue;
      }
      let gap = GAP_BETWEEN[previous * KIND_COUNT + kind];
      if (kind >= EMOJI) [gap, kind] = inSequence(text, at, previous, kind);
      else if (kind === previous && unit === units[index - 1] && DRAWN_OUT.includes(text[at])) gap = JOIN;

      if (KNOWN_KINDS[unit] === HAN || KNOWN_KINDS[unit] === PAUSE) unitTable[unit] = (kind << 16) | fold[unit];
      else if (kind === DELIMITER || kind === PERIOD) passage.delimiters.push(index);
      else if (isAlphanumeric(kind) && !isAlphanumeric(previous)) alphanumericStarts.push(index);
      previous = kind;
      codes[index] = fold[(units[index] = unit)];
      gaps[index] = gap;
      offsets[index++] = at;
      if (codePoint > 0xffff) {
        codes[index] = units[index] = units[first + ++at];
        gaps[index] = JOIN;
        offsets[index++] = at;
      }
    }
    passage.pastLast = index;
    return alphanumericStarts;
  }

  private moveTo(memory: TextMemory): void {
    memory.gapTable.set(GAP_BETWEEN);
    for (const name of ['codes', 'gaps', 'units', 'offsets'] as const) {
      if (this.length > 0) memory[name].set(this[name].subarray(0, this.length));
    }
    this.memory = memory;
    ({ codes: this.codes, gaps: this.gaps, units: this.units, offsets: this.offsets } = memory);
  }
}

/** Keeps emoji and combining sequences whole. Gives the gap before `text[at]`, and the kind of the sequence that it ends. */
function inSequence(text: string, at: number, previous: number, kind: number): [gap: number, kind: number] {
  if (kind === COMBINING) {
    if (previous === SPACE) return [CUT, SYMBOL];
    if (text.charCodeAt(at) === KEYCAP || previous === FLAG_HALF) return [JOIN, EMOJI];
    // A mark with an accent on it no longer acts as that mark.
    return [JOIN, previous === DELIMITER || previous === PERIOD ? PAUSE : previous];
  }
  if (kind === FLAG_HALF && previous === FLAG_HALF) return [JOIN, EMOJI];
  if (kind === EMOJI && previous === EMOJI && text.charCodeAt(at - 1) === ZERO_WIDTH_JOINER) return [JOIN, EMOJI];
  if (kind === JOINER && (previous === EMOJI || previous === LETTER)) return [JOIN, previous];
  // A soft hyphen or the like, inside a word or a number.
  if ((kind === JOINER || kind === INVISIBLE) && isAlphanumeric(previous) && kindAt(text, at + 1) === previous) return [JOIN, previous];

  const alone = kind === JOINER ? INVISIBLE : kind;
  return [GAP_BETWEEN[previous * KIND_COUNT + alone], alone];
}
