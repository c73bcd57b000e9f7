import { CUT, JOIN, OPEN } from '../segment/characters.js';
import { DIGIT, kindOf, LETTER } from './kinds.js';

/** Titles and other short forms whose period ends no sentence. */
const ABBREVIATIONS = 'Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Sgt|Inc|Ltd|LTD|Co|CO|Corp|Bros|Dept|Univ|'
  + 'Ave|Rd|No|NO|Nos|Vol|vol|Fig|fig|Eq|Ch|Sec|Ver|Tel|pp|vs|VS|Vs|etc|al|cf|approx|feat|ft|sp|spp|var|Ph\\.D|'
  + 'Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec';

// Patterns read the plain form of a run (see `plainForm`). Every repetition is bounded, or has nothing after it
// that could fail, so matching takes linear time.

/** Each character that one of these matches is joined to the one before it. */
const JOINED_PARTS = [
  /(?<=\d)[.·:∶]\d/, // 3.14, 2.14.3, 12:30
  /(?<=\d)：(?!(?:19|20)\d\d)\d/, // 12：30, but not 图1：2020年
  /(?<=(?<![\d.])\d{1,3}),\d{3}(?!\d)/, // 41,737
  /(?<=\d)\/\d(?!\d{0,9}(?:\.\d{1,9})?%)/, // 1/3, 2031/4/9
  /(?<=\d)[%‰‱]/,
  /(?<=(?<!\d)\d{4})-[01]?\d-[0-3]?\d(?!\d)/, // 2031-04-09
  /(?<=(?<!\d)[0-3]?\d)-[0-3]?\d-\d{4}(?!\d)/, // 09-04-2031
  /(?<=(?<![\d-])[12]\d{3})-(?:0[1-9]|1[0-2])(?![\d-])/, // 2031-04
  /(?<=(?<![\d.])\d{1,4})(?:-\d{1,8}){2,5}(?![\d.])/, // 400-820-8820
  /(?<=(?<![\d.])0\d{2,3})-\d{7,8}/, // 010-12345678
  /(?<=\d[eE]|:\d\d:\d\d)[-+]\d/, // 1.5e+9, 08:00:00+08:00
  /(?<=[A-Za-z])[.&][A-Za-z\d]/, // Node.js, AT&T
  /(?<=\w\d)\.[a-z]|(?<=\d)\.x\b/, // a1.txt, 3.x
  /(?<=[A-Za-z][\d.]{0,12})-[A-Za-z\d]|(?<=\d)-[A-Za-z]/, // COVID-19, A340-500, 5-HT
  /(?<=[A-Za-z\d])_{1,4}[A-Za-z\d]/, // snake_case
  /(?<=[A-Za-z])['’][A-Za-z]/, // it's
  /(?<=(?<![A-Za-z])[A-Za-z]{1,3})\/[A-Za-z](?![A-Za-z+#])|(?<=(?<![A-Za-z])[A-Za-z])\/[A-Za-z]{2,3}\b|(?<=TCP)\/IP/, // I/O, km/h
  /(?<=[A-Za-z])\+\+(?:\d(?!\.))?/, // C++, C++17
  /(?<=\b[A-Ga-gJ])#/, // C#
  /(?<=\b[A-Z]{1,4})\+(?![\w+])/, // A+
  /(?<=\b[A-Za-z]\.[A-Za-z])\.(?![\w.])/, // U.S.
  new RegExp(`(?<=\\b(?:${ABBREVIATIONS}))\\.(?!\\.)`),
  /(?<=\bYahoo)!|(?<=(?<!\w)\.)NET\b|(?<=°)[CF]\b/,
];
// The look-ahead only saves time.
const JOINED = new RegExp(`(?=[\\W_NCF])(?:${JOINED_PARTS.map((pattern) => pattern.source).join('|')})`, 'g');

/** A mark that parts two Latin words, unless it is joined to them: Java/Python. */
const PARTING = /(?<=[A-Za-z+#])[/+|](?=\w)|(?<=\d)[/+|](?=[A-Za-z])/g;

/** A token that is no part of a Chinese word, as the 2001 of 2001年 and the OK of 卡拉OK are. */
const COMPLETE = /[A-Za-z]{3}|[A-Za-z][-+#.&_]|%|\d[:：]\d|\d[-./]\d{1,8}[-./]\d/;

const ADDRESS_REST = /[\w\-.~:：/?#@!$&*+,;=%()[\]|']*/.source;
const HOST = /(?:[a-z\d][a-z\d-]{0,62}\.){1,8}/.source;
/** Each match, less the marks that trail it, is a word by itself. */
const ADDRESS = new RegExp([
  `(?<![a-z])(?:[a-z]{2,12}\\d?[:：]//|www\\.|mailto:|magnet:\\?)(?=[\\w/[])${ADDRESS_REST}`,
  `(?<!\\w)\\w[\\w.%+'-]{0,63}@${HOST}[a-z]{2,24}`,
  `(?<![\\w.-])(?:${HOST}(?:com|org|net|edu|gov|info|io|cn|hk|tw|jp|uk|cc|co|me|tv|ai|dev|app)|\\d{1,3}(?:\\.\\d{1,3}){3})`
    + `(?::\\d{1,5})?(?:/${ADDRESS_REST}|(?![\\w@-]|\\.\\w))`,
].join('|'), 'gi');
const MAY_HOLD_ADDRESS = /[/@]|[a-z]\.|\.[a-z]|:\?/i;
const NEXT_ADDRESS = /[,;|](?=https?:|www\.)/i;

// A hyphen before a number may also mark a range (3年-5年) or a name (歼-20). It is a sign after a mark or a word
// that leads up to a value, and before a measurement that follows no other number.
const SIGN_MARK = /[-－−+＋±]/.source;
const LEADS_TO_VALUE = /^|[\s,，、:：;；。！？“”(（[=<>≈~～为為是至到达達约約于於在从從了得温溫率长長涨漲降跌幅值]|[温溫]度/.source;
const MEASUREMENT = /[\d０-９]{1,9}(?:[.．][\d０-９]|[%％℃°])/.source;
const SIGN = new RegExp(`(?<=(?:${LEADS_TO_VALUE})${SIGN_MARK})|(?<=(?<![\\d０-９].{0,3})${SIGN_MARK})(?=${MEASUREMENT})`, 'y');

/**
 * Protects numbers, names and addresses that have marks inside them.
 * `starts` are the characters that begin a run of letters and digits; `offsets` and `gaps` are indexed by character.
 */
export function protectTokens(text: string, starts: number[], offsets: Int32Array, gaps: Uint8Array): void {
  let done = 0;
  for (const index of starts) {
    const start = offsets[index];
    if (start < done) continue;
    const before = start > 0 ? plainUnit(text.charCodeAt(start - 1)) : 0;
    if (isSign(before) && kindOf(text.charCodeAt(start)) === DIGIT) {
      SIGN.lastIndex = start;
      if (SIGN.test(text)) gaps.set([gaps[index - 1] === OPEN ? CUT : gaps[index - 1], JOIN], index - 1);
    }

    // A run has no white space, so its characters and its offsets advance together.
    const lead = before === 0x2e || before === 0xb0 ? 1 : 0; // .NET, °C
    let isAllDigits = true;
    for (done = start; done < text.length && plainUnit(text.charCodeAt(done)) !== 0; done++) {
      isAllDigits &&= kindOf(text.charCodeAt(done)) === DIGIT;
    }
    if (!isAllDigits) protectRun(plainForm(text, start - lead, done), gaps, index - lead);
  }
}

/** `first` is the character where the run begins. */
function protectRun(run: string, gaps: Uint8Array, first: number): void {
  for (let match; (match = PARTING.exec(run));) gaps.fill(CUT, first + match.index, first + match.index + 2);
  for (let match; (match = JOINED.exec(run));) gaps.fill(JOIN, first + match.index, first + JOINED.lastIndex);
  if (MAY_HOLD_ADDRESS.test(run)) protectAddresses(run, gaps, first);

  let headEnd = 1;
  while (headEnd < run.length && gaps[first + headEnd] === JOIN) headEnd++;
  if (gaps[first] === OPEN && COMPLETE.test(run.slice(0, headEnd))) gaps[first] = CUT;
  let tailStart = run.length - 1;
  while (tailStart > 0 && gaps[first + tailStart] === JOIN) tailStart--;
  if (gaps[first + run.length] === OPEN && COMPLETE.test(run.slice(tailStart))) gaps[first + run.length] = CUT;
}

function protectAddresses(run: string, gaps: Uint8Array, first: number): void {
  let pieceStart = first;
  for (const piece of run.split(NEXT_ADDRESS)) {
    for (let match; (match = ADDRESS.exec(piece));) {
      const start = pieceStart + match.index;
      const end = start + addressLength(match[0]);
      gaps.fill(JOIN, start + 1, end);
      // An address that runs on from a Latin word or into one stays joined to it.
      if (!/\w/.test(piece.charAt(match.index - 1))) gaps[start] = CUT;
      if (end === first + run.length ? gaps[end] === OPEN : !/\w/.test(run[end - first])) gaps[end] = CUT;
    }
    pieceStart += piece.length + 1;
  }
}

/** An address ends before a bracket that it did not open, and before the marks of the sentence around it. */
function addressLength(match: string): number {
  let length = 0;
  for (let at = 0, depth = 0; at < match.length && depth >= 0; at++) {
    if ('(['.includes(match[at])) depth++;
    else if (')]'.includes(match[at])) depth--;
    if (depth === 0 && !".,;:：!?'*|".includes(match[at])) length = at + 1;
  }
  return length;
}

const isSign = (unit: number): boolean => unit === 0x2d || unit === 0x2b || unit === 0x2212 || unit === 0xb1;

function plainForm(text: string, start: number, end: number): string {
  let plain = '';
  for (let at = start; at < end; at += 1024) {
    const units: number[] = [];
    for (let next = at; next < Math.min(end, at + 1024); next++) units.push(plainUnit(text.charCodeAt(next)));
    plain += String.fromCharCode(...units);
  }
  return plain;
}

/** The ASCII stand-in of a character that can be part of a token, else 0. Chinese commas, stops and brackets never can. */
function plainUnit(unit: number): number {
  if (unit < 0x7f) return unit > 0x20 ? unit : 0;
  if (unit >= 0x3000 && unit < 0xa000) return 0;
  const character = String.fromCharCode(unit);
  if (unit > 0xff00 && unit < 0xff5f && character !== '：') return '，；！？（）［］～'.includes(character) ? 0 : unit - 0xfee0;
  if ('‐‑'.includes(character)) return 0x2d;
  if ('：·∶‰‱’°−±'.includes(character)) return unit;
  const kind = kindOf(unit);
  return kind === LETTER ? 0x61 : kind === DIGIT ? 0x30 : 0;
}
