import type { Place, Sentence, TextRecord } from '../record.js';
import { badInput, missingStage, quoted, sentencesFor } from './faults.js';
import { labelOf, unlessEmpty } from './labels.js';
import { sentenceOfWords, splitAtSpaces } from './spacing.js';
import { spacelessForms } from './words.js';

/** `19980101-01-001-001/m`, which the coordination paper writes `1998-01-001-001/m`. */
const PARAGRAPH_ID = /^\d{4,8}-\d\d-\d{3}-\d{3}\/m$/;
/** The `]nt` after a tag that ends a group. Later years of the corpus write `]/nt`. */
const GROUP_END = /^(.+\/[A-Za-z0-9]+)((?:\]\/?[A-Za-z]*)+)$/;

export function parseTagged(line: string, place: Place): Sentence | undefined {
  const tokens = tokensOf(line);
  return tokens.length > 0 ? taggedSentence(tokens, place) : undefined;
}

export function writeTagged(record: TextRecord): string {
  let line = '';
  for (const sentence of sentencesFor('tagged', record)) {
    const tags = sentence.xpos ?? sentence.upos;
    if (!tags) throw missingStage('tagged', 'tags', 'segment', record);
    const forms = spacelessForms(sentence);
    for (let word = 0; word < forms.length; word++) line += (line ? ' ' : '') + forms[word] + slashed(tags[word]);
  }
  return `${line}\n`;
}

export const slashed = (tag: string | undefined): string => `/${tag || '_'}`;

/** The tokens of a line, without the id that People's Daily puts first. */
export function tokensOf(line: string): string[] {
  const tokens = splitAtSpaces(line);
  if (tokens.length > 0 && PARAGRAPH_ID.test(tokens[0])) tokens.shift();
  return tokens;
}

/** The last `/` that leaves a word and a tag, or a number below 1. The tag may itself be `/`, as in UD Chinese GSD. */
export const tagSlashOf = (token: string): number => token.lastIndexOf('/', token.length - 2);

export function taggedSentence(tokens: string[], place: Place): Sentence {
  dropGroupBrackets(tokens);
  const forms: string[] = [];
  const tags: string[] = [];
  for (const token of tokens) {
    const slash = tagSlashOf(token);
    if (slash < 1) throw badInput(`${quoted(token)} is not word/tag. Add its tag, or use -f words for a file with no tags.`, place);
    forms.push(token.slice(0, slash));
    tags.push(labelOf(token.slice(slash + 1)));
  }
  const sentence = sentenceOfWords(forms);
  sentence.xpos = unlessEmpty(tags);
  return sentence;
}

/** Turns `[中央/n 电台/n]nt` into `中央/n 电台/n`. A `[` that no group end answers belongs to its word. */
function dropGroupBrackets(tokens: string[]): void {
  const openers: number[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    for (let bracket = 0; token[bracket] === '[' && bracket + 1 < tagSlashOf(token); bracket++) openers.push(at);
    const end = token.includes(']') ? GROUP_END.exec(token) : null;
    // With no group open, `a/b]/x` is the word `a/b]`.
    if (!end || (openers.length === 0 && end[2].includes('/'))) continue;
    tokens[at] = end[1];
    for (const opener of openers.splice(1 - end[2].split(']').length)) tokens[opener] = tokens[opener].slice(1);
  }
}
