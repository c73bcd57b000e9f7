import { readLines } from '../io/lines.js';
import { withEncodingRemedy } from '../io/encoding-remedy.js';

export interface WordFilterOptions {
  /** Leaves out words that are only punctuation and symbols. */
  dropMarks?: boolean;
  /** Files of words to leave out, one a line. */
  stopwords?: string | string[];
  /** Joins a surname to its given name, which the Peking University standard parts. This needs the words' tags. */
  joinNames?: boolean;
}

/** The words that are kept, from a sentence's forms and its XPOS tags. */
export type WordFilter = (forms: string[], tags?: readonly string[]) => string[];

// Emoji sequences hold joiners and variation selectors.
const ONLY_MARKS = /^[\p{P}\p{S}\p{M}\p{Cf}]+$/u;
const DOUBLE_SURNAMES = '欧阳 司马 诸葛 上官 司徒 东方 皇甫 夏侯 尉迟 公孙 令狐 慕容 端木 宇文 长孙 南宫 申屠 呼延 淳于 闻人'
  + ' 歐陽 司馬 諸葛 東方 尉遲 公孫 長孫 南宮 聞人';
const SURNAME = new RegExp(`^(\\p{Script=Han}|${DOUBLE_SURNAMES.replaceAll(' ', '|')})$`, 'u');
const GIVEN_NAME = /^\p{Script=Han}{1,2}$/u;

/** Undefined if the options ask for nothing. */
export async function loadWordFilter({ dropMarks, stopwords = [], joinNames }: WordFilterOptions): Promise<WordFilter | undefined> {
  const words = new Set<string>();
  try {
    for (const path of [stopwords].flat()) {
      for await (const lines of readLines(path)) for (const line of lines) if (line.trim()) words.add(line.trim());
    }
  } catch (error) {
    throw withEncodingRemedy(error, 'this list of stop words is not UTF-8. Save it as UTF-8.');
  }
  return dropMarks || joinNames || words.size > 0 ? wordFilter({ dropMarks, joinNames, stopwords: words }) : undefined;
}

export function wordFilter(rules: { dropMarks?: boolean; joinNames?: boolean; stopwords?: ReadonlySet<string> }): WordFilter {
  const isKept = (word: string): boolean => !rules.stopwords?.has(word) && !(rules.dropMarks && ONLY_MARKS.test(word));
  return (forms, tags) => (rules.joinNames && tags ? withNamesJoined(forms, tags) : forms).filter(isKept);
}

/** Pairs from the left, so that a run of names such as 王 芳 李 小明 gives two. Later editions tag the parts nrf and nrg. */
function withNamesJoined(forms: readonly string[], tags: readonly string[]): string[] {
  const words: string[] = [];
  for (let at = 0; at < forms.length; at++) {
    const isName = (tags[at] === 'nrf' && tags[at + 1] === 'nrg')
      || (tags[at] === 'nr' && tags[at + 1] === 'nr' && SURNAME.test(forms[at]) && GIVEN_NAME.test(forms[at + 1]));
    words.push(isName ? forms[at] + forms[++at] : forms[at]);
  }
  return words;
}
