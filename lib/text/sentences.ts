import { CUT, JOIN } from '../segment/characters.js';
import {
  BRACKETS, DIGIT, EMOJI, FLAG_HALF, HAN, INVISIBLE, isAlphanumeric, JOINER, kindAt, KNOWN_KINDS, LETTER, PAUSES, PERIODS, QUOTES,
  SPACE, STOPS, TITLES,
} from './kinds.js';
import type { Passage, ScannedText } from './scanned-text.js';

/** Quotes and brackets that hold up to this many characters are kept whole. In longer ones, stops end sentences as usual. */
const LONGEST_KEPT_WHOLE = 80;
/** How far a look at the words around a quote goes. */
const REACH = 40;

// The roles of marks, as bits.
const STOP = 1;
const PERIOD = 2;
const PAUSE = 4;
const OPENER = 8;
const CLOSER = 16;
const COLON = 32;
/** An ellipsis or a wave, which can follow a stop. */
const LINGERING = 64;
const DASH = 128;

const OPENERS = QUOTES.open + TITLES.open + BRACKETS.open;
const CLOSERS = QUOTES.close + TITLES.close + BRACKETS.close;
const ROLES = new Uint8Array(0x10000);
/** Marks that pair up have the same family. Half-width and full-width brackets do, as they are often mixed. */
const FAMILIES = new Uint8Array(0x10000);

for (const [marks, role] of [
  [STOPS, STOP], [PERIODS, PERIOD], [PAUSES, PAUSE], [OPENERS, OPENER], [CLOSERS, CLOSER],
  [':：', COLON], ['…⋯～~', LINGERING], ['—', DASH],
] as const) {
  for (const mark of marks) ROLES[mark.charCodeAt(0)] |= role;
}
[...CLOSERS.normalize('NFKC')].forEach((closer, place, closers) => {
  FAMILIES[OPENERS.charCodeAt(place)] = FAMILIES[CLOSERS.charCodeAt(place)] = closers.indexOf(closer);
});

const SAYS = '[说說道问問答喊叫嚷称稱曰]|表示|指出|[强強][调調]|[认認][为為]|介[绍紹]|坦言|感[慨叹嘆]|回[忆憶]|'
  + '解[释釋]|[补補]充|告[诉訴].{1,6}';
const INTRODUCES_SPEECH = new RegExp(`(?:[:：]|(?:${SAYS})[,，]?)$`);
const NAMES_SPEAKER = new RegExp(`^[^。！？!?：:“「"]*?(?:${SAYS})[着著了]?(?:[。！!，,.]|$)`);
const INTRODUCES_NEXT_QUOTE = /^[^。！？!?“「"]*[:：]/;
/** What goes on with the sentence that holds a quote. */
const CONTINUES = /^(?:的(?![确確士])|等(?![到待了一])|之[类類]|[这這][句番几幾]|[一二两兩三四五六七八九十几幾][个個]?字)/;
const INITIAL = /(?:^|[^A-Za-zÀ-ɏＡ-Ｚａ-ｚ])[A-ZＡ-Ｚ]$/;
const LIST_NUMBER = /(?:^|[\s,，;；:：])(?:[\d０-９.]{1,5}|[一二三四五六七八九十]{1,3}|[a-z]|[IVX]{1,4})$/;

const NONE = -1;
/** For each opener and closer of the current line, by its place in the line: the character that it pairs with, or NONE. */
let partners = new Int32Array(0);

/** Ends the sentences of a passage. None ends at a JOIN gap, and every other line break ends one. */
export function endSentences(scanned: ScannedText, passage: Passage): void {
  const { delimiters } = passage;
  let first = passage.first;
  let next = 0;
  for (let line = 0; line <= passage.lineStarts.length; line++) {
    const pastLast = line < passage.lineStarts.length ? passage.lineStarts[line] : passage.pastLast;
    if (pastLast < passage.pastLast && scanned.gaps[pastLast] === JOIN) continue;
    const from = next;
    while (next < delimiters.length && delimiters[next] < pastLast) next++;
    if (next > from) new Line(scanned, passage.text, first, pastLast).endSentences(delimiters.slice(from, next));
    scanned.endSentence(pastLast);
    first = pastLast;
  }
}

/** Characters `first` up to `pastLast`, with no line break among them. */
class Line {
  private sentenceStart: number;

  constructor(
    private readonly scanned: ScannedText,
    private readonly text: string,
    private readonly first: number,
    private readonly pastLast: number,
  ) {
    this.sentenceStart = first;
  }

  endSentences(delimiters: number[]): void {
    this.pairUp(delimiters);
    let done = this.first;
    let keptWholeUntil = this.first;
    for (const index of delimiters) {
      if (index < done) continue;
      const partner = this.partnerOf(index);
      if (partner > index) {
        if (partner - index <= LONGEST_KEPT_WHOLE) keptWholeUntil = Math.max(keptWholeUntil, partner + 1);
        continue;
      }
      if (!this.isStop(index) && !(partner !== NONE && this.trailsOff(index))) continue;
      if (this.is(index, PERIOD)) this.scanned.gaps[index] = CUT;

      // Take in the whole run of stops and closers.
      let lastCloser = partner === NONE ? NONE : index;
      for (done = index + 1; done < this.pastLast && this.continuesEnding(done); done++) {
        if (this.isStop(done)) lastCloser = NONE;
        else if (this.partnerOf(done) !== NONE) lastCloser = done;
      }
      if (done === this.pastLast || done < keptWholeUntil || this.is(done, PAUSE)) continue;
      if (lastCloser !== NONE && !this.endsAfter(this.partnerOf(lastCloser), lastCloser, done)) continue;
      while (done < this.pastLast && this.isDecoration(done)) done++;
      if (done === this.pastLast || this.scanned.gaps[done] === JOIN) continue;
      this.scanned.endSentence(done);
      this.sentenceStart = done;
    }
  }

  /** Matches closers with openers. What stays unmatched holds nothing together. */
  private pairUp(delimiters: number[]): void {
    if (partners.length < this.pastLast - this.first) partners = new Int32Array(2 * (this.pastLast - this.first));
    let waiting: number[][] | undefined;
    for (const index of delimiters) {
      const opens = this.is(index, OPENER);
      const closes = this.is(index, CLOSER);
      partners[index - this.first] = NONE;
      if (!(opens || closes) || this.isInsideWord(index)) continue;
      const openers = ((waiting ??= [])[FAMILIES[this.scanned.units[index]]] ??= []);
      const isStraight = opens && closes;
      if (isStraight && this.is(index - 1, COLON)) openers.length = 0;
      if (closes && openers.length > 0) {
        const opener = openers.pop()!;
        partners[opener - this.first] = index;
        partners[index - this.first] = opener;
      } else if (opens && !(isStraight && kindAt(this.text, this.scanned.offsets[index] - 1) === DIGIT)) {
        openers.push(index); // but not an inch or a minute: 27"
      }
    }
  }

  private isStop(index: number): boolean {
    if (this.is(index, PERIOD)) return !this.isInsideWord(index) && this.isFullStop(index);
    if (!this.is(index, STOP)) return false;
    if (this.scanned.gaps[index] === JOIN && !this.is(index - 1, STOP)) return false;
    if (this.scanned.units[index] > 0x7f) return true;
    // Not in code: a!=b, page?id
    const offset = this.scanned.offsets[index];
    const next = this.text.charAt(offset + 1);
    return !(next === '=' || (isAlphanumeric(kindAt(this.text, offset - 1)) && /[a-z]/.test(next)));
  }

  /** A period also follows initials and the numbers of a list, and parts foreign names. */
  private isFullStop(index: number): boolean {
    const before = this.slice(Math.max(this.sentenceStart, index - 6), index);
    if (INITIAL.test(before) || LIST_NUMBER.test(before)) return false;
    if (index + 1 === this.pastLast || this.is(index + 1, CLOSER)) return true;
    if (/[a-z]/.test(this.slice(index + 1, index + 2))) return false;
    const offset = this.scanned.offsets[index];
    if (kindAt(this.text, offset + 1) === SPACE && kindAt(this.text, offset - 1) !== SPACE) return true;
    const lineUsesPeriods = this.is(this.pastLast - 1, PERIOD) && !this.isInsideWord(this.pastLast - 1);
    return lineUsesPeriods && (kindAt(this.text, offset + 1) !== DIGIT || kindAt(this.text, offset - 1) === LETTER);
  }

  /** An ellipsis or a dash ends a sentence only where it ends a quote. */
  private trailsOff(closer: number): boolean {
    return this.is(closer - 1, LINGERING | DASH) || (this.is(closer - 1, PERIOD) && this.is(closer - 2, PERIOD));
  }

  private continuesEnding(index: number): boolean {
    if (this.is(index, STOP | LINGERING)) return true;
    if (this.is(index, PERIOD)) return !isAlphanumeric(kindAt(this.text, this.scanned.offsets[index] + 1));
    if (!this.is(index, CLOSER) || this.partnerOf(index) > index) return false;
    // A straight quote with no partner closes a quote from an earlier line, or opens one that goes on in a later line.
    return !this.is(index, OPENER) || this.partnerOf(index) !== NONE || kindAt(this.text, this.scanned.offsets[index] + 1) === SPACE;
  }

  /** Whether the stop just inside a pair also ends the sentence around it, before character `next`. */
  private endsAfter(open: number, close: number, next: number): boolean {
    const opener = this.slice(open, open + 1);
    if (TITLES.open.includes(opener)) return false;
    const standsAlone = open <= this.sentenceStart;
    const hasFullStop = /[。｡.．][^！？!?…]?$/.test(this.slice(Math.max(open, close - 2), close)) && !this.trailsOff(close);
    if (BRACKETS.open.includes(opener)) return standsAlone;

    const after = this.slice(next, Math.min(this.pastLast, next + REACH));
    if (CONTINUES.test(after) || after.startsWith('——')) return false;
    if (!standsAlone) return hasFullStop || INTRODUCES_SPEECH.test(this.slice(Math.max(this.sentenceStart, open - 10), open));
    if (QUOTES.open.includes(after[0])) return true;
    if (NAMES_SPEAKER.test(after)) return false;
    return hasFullStop || open < this.sentenceStart || INTRODUCES_NEXT_QUOTE.test(after);
  }

  /** Emoji and invisible characters after a stop belong to the sentence that it ends. */
  private isDecoration(index: number): boolean {
    if (this.scanned.gaps[index] === JOIN) return !this.is(index - 1, STOP);
    if (KNOWN_KINDS[this.scanned.units[index]] === HAN) return false;
    const offset = this.scanned.offsets[index];
    const kind = kindAt(this.text, offset);
    if (kind === INVISIBLE || kind === JOINER) return true;
    return (kind === EMOJI || kind === FLAG_HALF) && kindAt(this.text, offset - 1) !== SPACE;
  }

  private partnerOf(index: number): number {
    return this.is(index, OPENER | CLOSER) ? partners[index - this.first] : NONE;
  }

  private isInsideWord(index: number): boolean {
    return this.scanned.gaps[index] === JOIN || this.scanned.gaps[index + 1] === JOIN;
  }

  /** Whether a character of the line has any of the roles. */
  private is(index: number, roles: number): boolean {
    return index >= this.first && index < this.pastLast && (ROLES[this.scanned.units[index]] & roles) !== 0;
  }

  private slice(first: number, pastLast: number): string {
    const { offsets } = this.scanned;
    return first < pastLast ? this.text.slice(offsets[first], offsets[pastLast - 1] + 1) : '';
  }
}
