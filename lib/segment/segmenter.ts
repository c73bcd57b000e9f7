import type { Pack } from '../pack/pack.js';
import { emptySentence, formsOf, type Sentence, type TextRecord } from '../record.js';
import type { Stage } from '../stage.js';
import { cutLongSentence, splitSentence } from '../text/long-sentences.js';
import type { ScannedText } from '../text/scanned-text.js';
import { endSentences } from '../text/sentences.js';
import type { UserDictionary } from '../text/user-dictionary.js';
import { CUT } from './characters.js';
import { WordFinder, type SegmenterOptions } from './word-finder.js';

/** The stage that finds sentences and words. A record that has words keeps them. */
export async function loadSegmenter(pack: Pack, options: SegmenterOptions): Promise<Stage> {
  return segmenterOf(await WordFinder.load(pack, options));
}

export function segmenterOf(finder: WordFinder): Stage {
  return (records) => {
    const raw: TextRecord[] = [];
    for (const record of records) {
      if (!record.sentences) {
        raw.push(record);
        continue;
      }
      record.sentences = sentencesAmongWords(finder, record.sentences).flatMap(cutLongSentence);
      if (finder.dictionary) for (const sentence of record.sentences) fillDictionaryTags(sentence, finder.dictionary);
    }
    segmentText(finder, raw);
  };
}

function segmentText(finder: WordFinder, records: TextRecord[]): void {
  const { scanned } = finder;
  const tags = new Map<number, string>();
  scanned.clear();
  const passages = records.map(({ text }) => finder.add(text, tags));
  finder.cut();

  let next = 0;
  passages.forEach(({ text, pastLast }, number) => {
    const sentences: Sentence[] = [];
    for (; scanned.bounds[next] < pastLast; next++) {
      const sentence = sentenceAt(scanned, text, scanned.bounds[next], scanned.bounds[next + 1], tags);
      for (const piece of cutLongSentence(sentence)) sentences.push(piece);
    }
    records[number].sentences = sentences;
  });
}

function sentenceAt({ gaps, offsets }: ScannedText, text: string, first: number, pastLast: number, tags: Map<number, string>): Sentence {
  const start = offsets[first];
  const starts = [0];
  const ends: number[] = [];
  for (let index = first + 1; index < pastLast; index++) {
    if (gaps[index] !== CUT) continue;
    ends.push(offsets[index - 1] + 1 - start);
    starts.push(offsets[index] - start);
  }
  const end = offsets[pastLast - 1] + 1;
  ends.push(end - start);
  // Copies have no spare room, which in a short sentence is most of an array.
  const sentence = emptySentence(text.slice(start, end), start, starts.slice(), ends.slice());

  for (let index = first, word = 0; tags.size > 0 && index < pastLast; index++) {
    if (gaps[index] !== CUT) continue;
    const tag = tags.get(index);
    if (tag) (sentence.xpos ??= starts.map(() => ''))[word] = tag;
    word++;
  }
  return sentence;
}

function fillDictionaryTags(sentence: Sentence, dictionary: UserDictionary): void {
  const xpos = formsOf(sentence).map((form, word) => sentence.xpos?.[word] || dictionary.tagOf(form));
  if (xpos.some(Boolean)) sentence.xpos = xpos;
}

/** Splits a line of given words by the rules for raw text, unless it has a structure that says it is one sentence. */
function sentencesAmongWords({ scanned, wholeLines }: WordFinder, sentences: Sentence[]): Sentence[] {
  const [line] = sentences;
  if (wholeLines || sentences.length !== 1 || line.coordinations || line.gapDepths || line.heads || line.conll) return sentences;
  scanned.clear();
  const passage = scanned.add(line.text);
  scanned.writeWordGaps(passage, line.starts, scanned.gaps);
  endSentences(scanned, passage);

  let word = 0;
  const cuts = scanned.bounds.slice(1, -1).map((index) => {
    while (line.ends[word] <= scanned.offsets[index]) word++;
    return word;
  });
  return cuts.length === 0 ? sentences : splitSentence(line, cuts);
}
