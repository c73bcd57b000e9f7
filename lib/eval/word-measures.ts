import { baseRelation } from '../formats/labels.js';
import type { Sentence } from '../record.js';
import type { Alignment, WordList } from './alignment.js';
import { zeroCounts, type SentenceCounts } from './counts.js';

const ROOT = -2;

/** Whether a system word is right about the gold word with the same characters. Both are numbered through their corpus. */
export type Agreement = (goldWord: number, systemWord: number) => boolean;

/** For each word of the two corpora, whether it counts. */
export interface WordChoice {
  gold: readonly boolean[];
  system: readonly boolean[];
}

export function countWords(alignment: Alignment, agrees: Agreement, choice?: WordChoice): SentenceCounts {
  const { gold, system, goldWordAt } = alignment;
  const counts = zeroCounts(gold.sentences.length);
  gold.sentenceOf.forEach((sentence, word) => {
    if (choice?.gold[word] ?? true) counts[sentence].gold++;
  });
  for (let word = 0; word < system.sentenceOf.length; word++) {
    const goldWord = alignment.goldWordOf(word);
    // Gold decides what a word is wherever it has the same word.
    if (choice && !(goldWord >= 0 ? choice.gold[goldWord] : choice.system[word])) continue;
    const own = counts[gold.sentenceOf[goldWordAt[word]]];
    own.system++;
    if (goldWord >= 0 && agrees(goldWord, word)) own.correct++;
  }
  return counts;
}

export function sameLabel({ gold, system }: Alignment, key: 'xpos' | 'upos' | 'deprels'): Agreement {
  const [wanted, found] = [gold, system].map((words) => column(words, (sentence, word) => sentence[key]?.[word] ?? ''));
  // As in CoNLL 2018, a relation's subtype does not count.
  const simplified = key === 'deprels' ? baseRelation : (label: string): string => label;
  return (goldWord, systemWord) => simplified(wanted[goldWord]) === simplified(found[systemWord]);
}

export function sameHead(alignment: Alignment): Agreement {
  const [wanted, found] = [alignment.gold, alignment.system].map((words) => column(words, ({ heads }, word, firstWord) =>
    heads && (heads[word] === 0 ? ROOT : firstWord + heads[word] - 1)));
  return (goldWord, systemWord) => {
    const head = found[systemWord];
    return head !== undefined && wanted[goldWord] === (head === ROOT ? ROOT : alignment.goldWordOf(head));
  };
}

function column<Value>(words: WordList, valueOf: (sentence: Sentence, word: number, firstWord: number) => Value): Value[] {
  return words.sentences.flatMap((sentence, number) =>
    sentence.starts.map((_, word) => valueOf(sentence, word, words.firstWords[number])));
}
