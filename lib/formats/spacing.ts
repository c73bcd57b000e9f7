import { emptySentence, type Sentence } from '../record.js';

// Unicode's White_Space, which is not JavaScript's \s: it has U+0085, and lacks U+FEFF.
const SPACE = /\p{White_Space}/u;
const SPACES = /\p{White_Space}/gu;
const NOT_SPACE = /\P{White_Space}/u;
const FIELDS = /\P{White_Space}+/gu;
/** White space that would end a cell or a line in someone's reader. */
const BREAKS = /[\t-\r\x85\u2028\u2029]/g;

export const hasSpace = (text: string): boolean => SPACE.test(text);
export const isBlank = (text: string): boolean => !NOT_SPACE.test(text);
export const splitAtSpaces = (line: string): string[] => line.match(FIELDS) ?? [];
export const withoutSpaces = (text: string): string => text.replace(SPACES, '');
export const withoutBreaks = (text: string): string => text.replace(BREAKS, ' ');

/** Unlike `trimEnd`, keeps U+FEFF, which is text. */
export function withoutEndSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && hasSpace(text[end - 1])) end--;
  return text.slice(0, end);
}

/** A word as the space-separated formats write it. */
export const underscored = (form: string): string => form.replace(SPACES, '_');

const FIRST_GREEK = 0x370;

function isLatinOrDigit(code: number): boolean {
  return code < FIRST_GREEK && /[\p{Script=Latin}\d]/u.test(String.fromCharCode(code));
}

/** The sentence of a format that does not record spacing. It has a space only where Latin words or numbers meet. */
export function sentenceOfWords(forms: readonly string[]): Sentence {
  const starts: number[] = [];
  const ends: number[] = [];
  let text = '';
  let endsInLatin = false;
  for (const form of forms) {
    if (endsInLatin && isLatinOrDigit(form.charCodeAt(0))) text += ' ';
    starts.push(text.length);
    text += form;
    ends.push(text.length);
    endsInLatin = isLatinOrDigit(form.charCodeAt(form.length - 1));
  }
  return emptySentence(text, 0, starts, ends);
}

/** The sentence that `forms` make in `text` from `from` on, if only white space lies before and between them. */
export function locateWords(forms: readonly string[], text: string, from = 0): Sentence | undefined {
  const starts: number[] = [];
  const ends: number[] = [];
  let at = from;
  let start = -1;
  for (const form of forms) {
    while (!text.startsWith(form, at)) {
      if (!hasSpace(text.charAt(at++))) return undefined;
    }
    if (start < 0) start = at;
    starts.push(at - start);
    ends.push((at += form.length) - start);
  }
  return emptySentence(text.slice(start, at), start, starts, ends);
}
