import type { Position } from '../errors.js';
import { badInput, quoted } from '../formats/faults.js';
import { withoutSpaces } from '../formats/spacing.js';
import { formsOf, type Sentence } from '../record.js';

const SHOWN_CHARACTERS = 12;

export type PlaceFinder = (sentence: Sentence) => Position | undefined;

/** The words of a whole corpus, numbered from 0 through all its sentences. */
export class WordList {
  /** The words' characters, without white space. */
  readonly characters: string;
  /** Where each word begins in `characters`, and where the last one ends. */
  readonly offsets = [0];
  readonly sentenceOf: number[] = [];
  /** Each sentence's first word. */
  readonly firstWords: number[] = [];

  constructor(readonly sentences: readonly Sentence[]) {
    let characters = '';
    sentences.forEach((sentence, number) => {
      this.firstWords.push(this.sentenceOf.length);
      for (const form of formsOf(sentence)) {
        characters += withoutSpaces(form);
        this.offsets.push(characters.length);
        this.sentenceOf.push(number);
      }
    });
    this.characters = characters;
  }

  sentenceAt(offset: number): Sentence | undefined {
    return this.sentences[this.sentenceOf[this.offsets.findLastIndex((start) => start <= offset)]] ?? this.sentences.at(-1);
  }
}

/** Matches a system's words to gold's by their place among the characters of the whole text, as the CoNLL 2018 shared task did. */
export class Alignment {
  readonly gold: WordList;
  readonly system: WordList;
  /** For the start of each system word, and for the end of the last: the gold word that starts there too, or -1. */
  readonly boundaries: number[] = [];
  /** For each system word, the gold word in which it starts. */
  readonly goldWordAt: number[] = [];

  constructor(gold: readonly Sentence[], system: readonly Sentence[], placeOf?: PlaceFinder) {
    this.gold = new WordList(gold);
    this.system = new WordList(system);
    const goldOffsets = this.matchCharacters(placeOf);
    let goldWord = 0;
    for (const offset of this.system.offsets) {
      while (this.gold.offsets[goldWord + 1] <= goldOffsets[offset]) goldWord++;
      this.boundaries.push(this.gold.offsets[goldWord] === goldOffsets[offset] ? goldWord : -1);
      this.goldWordAt.push(Math.min(goldWord, this.gold.sentenceOf.length - 1));
    }
  }

  /** The gold word with the same characters as this system word, or -1. */
  goldWordOf(systemWord: number): number {
    const goldWord = this.boundaries[systemWord];
    return goldWord >= 0 && this.boundaries[systemWord + 1] === goldWord + 1 ? goldWord : -1;
  }

  /** The gold offset of each system offset. A `_` on one side alone stands for a space inside a word. */
  private matchCharacters(placeOf?: PlaceFinder): Uint32Array {
    const [wanted, found] = [this.gold.characters, this.system.characters];
    const goldOffsets = new Uint32Array(found.length + 1);
    for (let inGold = 0, inSystem = 0; inGold < wanted.length || inSystem < found.length;) {
      if (wanted[inGold] === found[inSystem]) goldOffsets[++inSystem] = ++inGold;
      else if (found[inSystem] === '_') goldOffsets[++inSystem] = inGold;
      else if (wanted[inGold] === '_') inGold++;
      else throw this.mismatch(inGold, inSystem, placeOf);
    }
    return goldOffsets;
  }

  private mismatch(inGold: number, inSystem: number, placeOf?: PlaceFinder): Error {
    const describe = (words: WordList, offset: number): { text: string; place?: Position } => {
      const text = words.characters.slice(offset, offset + SHOWN_CHARACTERS);
      const sentence = words.sentenceAt(offset);
      return { text: text ? quoted(text) : 'nothing more', place: sentence && placeOf?.(sentence) };
    };
    const [wanted, found] = [describe(this.gold, inGold), describe(this.system, inSystem)];
    const gold = wanted.place ? `the gold file, at line ${wanted.place.line},` : 'the gold text';
    return badInput(`the system has ${found.text} where ${gold} has ${wanted.text}. Both must hold the same text.`, found.place);
  }
}
