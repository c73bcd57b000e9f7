import type { Sentence, TextRecord } from '../record.js';
import { sentencesFor } from './faults.js';
import { hasSpace, sentenceOfWords, splitAtSpaces, underscored } from './spacing.js';

export function parseWords(line: string): Sentence | undefined {
  const forms = splitAtSpaces(line);
  return forms.length > 0 ? sentenceOfWords(forms) : undefined;
}

export function writeWords(record: TextRecord): string {
  let line = '';
  for (const sentence of sentencesFor('words', record)) line += line ? ` ${spacedWords(sentence)}` : spacedWords(sentence);
  return `${line}\n`;
}

export function spacedWords(sentence: Sentence): string {
  return spacelessForms(sentence).join(' ');
}

/** The words as the space-separated formats write them. */
export function spacelessForms({ text, starts, ends }: Sentence): string[] {
  const forms: string[] = [];
  for (let word = 0; word < starts.length; word++) forms.push(text.slice(starts[word], ends[word]));
  return hasSpace(text) ? forms.map(underscored) : forms;
}
