/** What the rules need to know of a character. The two commonest kinds come first, and need no further look. */
export const HAN = 1; // and any other script that is written without spaces
export const PAUSE = 2; // a comma or the like
export const DELIMITER = 3; // a stop, a quote or a bracket
export const PERIOD = 4;
export const SYMBOL = 5;
export const LETTER = 6;
export const DIGIT = 7;
export const EMOJI = 8;
export const FLAG_HALF = 9;
export const COMBINING = 10; // accents, variation selectors, skin tones
export const JOINER = 11; // zero-width joiner and non-joiner
export const INVISIBLE = 12;
export const SPACE = 13; // Unicode White_Space
export const KIND_COUNT = 16;

export const STOPS = '。｡︒！!﹗？?﹖‼⁇⁈⁉';
export const PERIODS = '.．﹒';
export const PAUSES = '，,﹐、､﹑；;﹔：:﹕';
// In each pair of lists, a closer stands at the place of its opener. A straight quote is its own closer.
export const QUOTES = { open: '“‘「『｢〝«﹁﹃"＂\'＇', close: '”’」』｣〞»﹂﹄"＂\'＇' };
export const TITLES = { open: '《〈', close: '》〉' };
export const BRACKETS = { open: '（(［[【〔〖｛{﹙', close: '）)］]】〕〗｝}﹚' };
export const LINE_BREAK = /[\n-\r\x85\u2028\u2029]/;

const DELIMITERS = STOPS + [QUOTES, TITLES, BRACKETS].map(({ open, close }) => open + close).join('');

// The first that fits.
const PATTERNS: [pattern: RegExp, kind: number][] = [
  [/\p{White_Space}/u, SPACE],
  [/[\u200c\u200d]/, JOINER],
  [/[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}]/u, COMBINING],
  [/[\p{Cc}\p{Cf}]/u, INVISIBLE],
  [/\p{Regional_Indicator}/u, FLAG_HALF],
  [/\p{Extended_Pictographic}/u, EMOJI],
  [/\p{Nd}/u, DIGIT],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\p{Co}\p{Cn}\p{Cs}ーｰ〆○]/u, HAN],
  [/\p{L}/u, LETTER],
];

/** By code point; 0 where `kindOf` has not been asked yet. A surrogate stays 0, since its pair decides. */
export const KNOWN_KINDS = new Uint8Array(0x110000).fill(HAN, 0x4e00, 0xa000);

export function kindOf(codePoint: number): number {
  if (KNOWN_KINDS[codePoint] !== 0) return KNOWN_KINDS[codePoint];
  const kind = classify(String.fromCodePoint(codePoint));
  if (codePoint < 0xd800 || codePoint > 0xdfff) KNOWN_KINDS[codePoint] = kind;
  return kind;
}

/** The kind of the character that holds `text[at]`. Outside the text all is space. */
export function kindAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return SPACE;
  const before = at > 0 ? text.codePointAt(at - 1)! : 0;
  return kindOf(before > 0xffff ? before : text.codePointAt(at)!);
}

export const isAlphanumeric = (kind: number): boolean => kind === LETTER || kind === DIGIT;

function classify(character: string): number {
  if (PAUSES.includes(character)) return PAUSE;
  if (PERIODS.includes(character)) return PERIOD;
  if (DELIMITERS.includes(character)) return DELIMITER;
  return PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? SYMBOL;
}
