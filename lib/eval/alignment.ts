import type { Position } from '../errors.js';
import { badInput, quoted } from '../formats/faults.js';
import { withoutSpaces } from '../formats/spacing.js';
import { formsOf, type Sentence } from '../record.js';

const SHOWN_CHARACTERS = 12;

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

  constructor(gold: readonly Sentence[], system: readonly Sentence[], placeOf?: (sentence: Sentence) => Position | undefined) {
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
  private matchCharacters(placeOf?: (sentence: Sentence) => Position | undefined): Uint32Array {
    const [wanted, found] = [this.gold.characters, this.system.characters];
    const goldOffsets = new Uint32Array(found.length + 1);
    for (let inGold = 0, inSystem = 0; inGold < wanted.length || inSystem < found.length;) {
      if (wanted[inGold] === found[inSystem]) goldOffsets[++inSystem] = ++inGold;
      else if (found[inSystem] === '_') goldOffsets[++inSystem] = inGold;
      else if (wanted[inGold] === '_') inGold++;
      else {
        const [here, there] = [this.system.sentenceAt(inSystem), this.gold.sentenceAt(inGold)].map((sentence) => sentence && placeOf?.(sentence));
        const show = (text: string, at: number): string => (at < text.length ? quoted(text.slice(at, at + SHOWN_CHARACTERS)) : 'nothing more');
        const gold = there ? `the gold file, at line ${there.line},` : 'the gold text';
        throw badInput(`the system has ${show(found, inSystem)} where ${gold} has ${show(wanted, inGold)}. Both must hold the same text.`, here);
      }
    }
    return goldOffsets;
  }
}
