import { emptySentence, type Sentence, type Span } from './record.js';

/** The words `from` up to `to` as a sentence for a model to read, with their tags and the spans that lie among them. */
export function excerpt(sentence: Sentence, from: number, to: number): Sentence {
  const part = emptySentence(sentence.text, sentence.start, sentence.starts.slice(from, to), sentence.ends.slice(from, to));
  part.xpos = sentence.xpos?.slice(from, to);
  part.upos = sentence.upos?.slice(from, to);
  part.coordinations = sentence.coordinations
    ?.filter(([first, pastLast]) => first >= from && pastLast <= to)
    .map(([first, pastLast]): Span => [first - from, pastLast - from]);
  return part;
}
