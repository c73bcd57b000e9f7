import type { Place, Sentence, TextRecord } from '../record.js';
import { badInput, missingStage, sentencesFor } from './faults.js';
import { isBlank, splitAtSpaces } from './spacing.js';
import { depthsOfCodes, huffmanCodes } from './trees.js';
import { parseWords, spacedWords } from './words.js';

export function parseHuffman(line: string, place: Place): Sentence | undefined {
  if (isBlank(line)) return undefined;
  const separator = Math.max(line.lastIndexOf('；'), line.lastIndexOf(';'));
  const sentence = separator < 0 ? undefined : parseWords(line.slice(0, separator));
  if (!sentence) throw badInput('this is not a line of Huffman codes. Write the words, then "；", then a code for each gap.', place);
  // The paper prints a full stop after the codes.
  const codes = splitAtSpaces(line.slice(separator + 1).replace(/。\s*$/, ''));
  sentence.gapDepths = treeOfCodes(codes, sentence, place);
  return sentence;
}

export function treeOfCodes(codes: readonly string[], sentence: Sentence, place: Place): number[] {
  const gaps = sentence.starts.length - 1;
  if (codes.length !== gaps) {
    throw badInput(`the Huffman codes number ${codes.length}, and the gaps between words ${gaps}. Give one code for each gap.`, place);
  }
  const gapDepths = depthsOfCodes(codes);
  if (!gapDepths) {
    throw badInput('the Huffman codes are not a tree. The root is 1, with 2h somewhere left of h and 2h+1 right of it.', place);
  }
  return gapDepths;
}

export function writeHuffman(record: TextRecord): string {
  let lines = '';
  for (const sentence of sentencesFor('huffman', record)) {
    if (!sentence.gapDepths) throw missingStage('huffman', 'binary trees', 'binarySplit', record);
    lines += `${spacedWords(sentence)}；${huffmanCodes(sentence.gapDepths).join(' ')}\n`;
  }
  return lines;
}
