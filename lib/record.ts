/** Words `first` up to, but not including, `pastLast`, counted from 0. */
export type Span = [first: number, pastLast: number];

/**
 * One sentence, in flat arrays with an entry per word. An analysis that has not been made is undefined.
 * Within an array of labels, '' is a label that is still missing.
 */
export interface Sentence {
  /** As it was written, without white space at its ends. */
  text: string;
  /** Where `text` begins in the record's text, in UTF-16 units. */
  start: number;
  /** Word i is `text.slice(starts[i], ends[i])`. There is at least one. */
  starts: number[];
  ends: number[];
  xpos?: string[];
  upos?: string[];
  /** As in CoNLL: 1 is the first word, and 0 the root. */
  heads?: number[];
  deprels?: string[];
  /** Sorted by first word, then outermost first. Spans may nest, and never cross. */
  coordinations?: Span[];
  /** The binary tree: for each gap between words, the depth of the node that splits there. The root's is 0. */
  gapDepths?: number[];
  /** Set on the pieces of a sentence that was too long to analyse whole. */
  cut?: boolean;
  /** Set if it was read from CoNLL. It has a row for each of these words, so a piece of the sentence needs its own. */
  conll?: ConllSource;
}

/** A sentence's own lines in a CoNLL file. The writers take from them whatever zhpipe does not analyse. */
export interface ConllSource {
  format: 'conllu' | 'conllx';
  comments: string[];
  /** Words, multiword tokens and empty nodes, each in ten columns. */
  rows: string[];
}

/** Where a record came from. */
export interface Place {
  file?: string;
  /** Counts the input files from 1. */
  fileNumber: number;
  /** The record's first line, or its number among objects, from 1. */
  line: number;
}

/** What flows between Transforms: one input line or object. */
export interface TextRecord {
  text: string;
  place: Place;
  /** Undefined until the text is segmented. */
  sentences?: Sentence[];
  /** Set on the first record of a file that is not blank. */
  opensFile?: boolean;
  /** Set if the record was a JSON record or an object. */
  source?: ObjectSource;
}

export interface ObjectSource {
  fields: Record<string, unknown>;
  /** The record as it was written, on one line. */
  json?: string;
  /** The field that holds an earlier analysis by zhpipe: the only one that may be replaced. */
  analysisField?: string;
}

export function emptySentence(text: string, start: number, starts: number[], ends: number[]): Sentence {
  // Every field is set, so that all sentences share one shape in the JavaScript engine.
  return {
    text, start, starts, ends,
    xpos: undefined, upos: undefined, heads: undefined, deprels: undefined,
    coordinations: undefined, gapDepths: undefined, cut: undefined, conll: undefined,
  };
}

export function formsOf(sentence: Sentence): string[] {
  return sentence.starts.map((start, word) => sentence.text.slice(start, sentence.ends[word]));
}
