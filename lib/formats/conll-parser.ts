import { emptySentence, type ConllSource, type Place, type Sentence, type TextRecord } from '../record.js';
import { commentValue, restoreAnalyses } from './conll-comments.js';
import { Column, COLUMN_COUNT, Row } from './conll-row.js';
import { spacesAfter } from './conll-spacing.js';
import { badInput, quoted } from './faults.js';
import { labelOf, unlessEmpty, UPOS_TAGS } from './labels.js';
import { remembered } from './remembered.js';
import { isBlank, locateWords, sentenceOfWords, splitAtSpaces, underscored, withoutEndSpaces } from './spacing.js';
import { faultInHeads } from './trees.js';
import type { Parser } from './types.js';

/** Sentences share one copy of each label. A space in one would break the space-separated formats. */
const labelIn = remembered((cell: string) => labelOf(underscored(cell.trim())));

/** The lines of one sentence, as they are read. */
class Block {
  comments: string[] = [];
  rows: string[] = [];
  forms: string[] = [];
  upos: string[] = [];
  xpos: string[] = [];
  /** Undefined for `_`. */
  heads: (number | undefined)[] = [];
  deprels: string[] = [];
  miscs: string[] = [];
  lineNumbers: number[] = [];
  /** A multiword token's spacing belongs to its last word. */
  multiword = { lastId: 0, misc: '' };

  constructor(readonly place: Place) {}
}

/** Reads CoNLL-U, or CoNLL-X and Malt-TAB. A record is one sentence. */
export class ConllParser implements Parser {
  private readonly row = new Row();
  private block?: Block;
  /** After a fault, the rest of that sentence is passed over. */
  private dropping = false;

  constructor(private readonly format: ConllSource['format'], private readonly placeAt: (line: number) => Place) {}

  push(line: string, lineNumber: number): TextRecord | undefined {
    if (isBlank(line)) return this.end();
    if (this.dropping) return undefined;
    try {
      this.add((this.block ??= new Block(this.placeAt(lineNumber))), line.trimStart(), lineNumber);
    } catch (error) {
      this.skip();
      throw error;
    }
    return undefined;
  }

  skip(): void {
    this.block = undefined;
    this.dropping = true;
  }

  end(): TextRecord | undefined {
    const { block } = this;
    this.block = undefined;
    this.dropping = false;
    if (!block || block.rows.length === 0) return undefined;
    if (block.forms.length === 0) throw badInput('this sentence has no words. Add them, or delete its lines.', block.place);
    const sentence = this.sentenceOf(block);
    return { text: sentence.text, place: block.place, sentences: [sentence] };
  }

  private add(block: Block, line: string, lineNumber: number): void {
    // In Malt-TAB a word such as `#` comes first on its line.
    if (line[0] === '#' && !(this.format === 'conllx' && isMaltRow(line))) {
      block.comments.push(withoutEndSpaces(line));
      return;
    }
    line = line.trimEnd();
    const nextId = block.forms.length + 1;
    const { row } = this;
    if (!row.read(line)) row.read(this.widened(line, nextId, lineNumber).join('\t'));
    block.rows.push(row.line);
    if (row.number(Column.id) !== nextId) {
      const id = row.cell(Column.id);
      const range = /^\d+(?:-(\d+)|\.\d+)$/.exec(id);
      if (!range) {
        const remedy = 'Count from 1, with a blank line between sentences.';
        throw this.fault(`the word id is ${quoted(id)} where ${nextId} is due. ${remedy}`, lineNumber);
      }
      if (range[1]) block.multiword = { lastId: Number(range[1]), misc: row.cell(Column.misc) };
      return;
    }
    const form = row.cell(Column.form);
    if (isBlank(form)) throw this.fault('the word is empty. Fill in the second column.', lineNumber);
    const { lastId, misc } = block.multiword;
    block.forms.push(form);
    block.upos.push(labelIn(row.cell(Column.upos)));
    block.xpos.push(labelIn(row.cell(Column.xpos)));
    block.heads.push(labelOf(row.cell(Column.head)) ? row.number(Column.head) : undefined);
    block.deprels.push(labelIn(row.cell(Column.deprel)));
    block.miscs.push(nextId > lastId ? row.cell(Column.misc) : nextId === lastId ? misc : 'SpaceAfter=No');
    block.lineNumbers.push(lineNumber);
  }

  /** The ten columns of a shorter row: CoNLL-X without its last two, or Malt-TAB's word, tag, head and relation. */
  private widened(line: string, id: number, lineNumber: number): string[] {
    const cells = line.includes('\t') ? line.split('\t') : splitAtSpaces(line);
    if (cells.length === COLUMN_COUNT) return cells;
    const remedy = "Mend it, or name the file's format with -f.";
    if (this.format === 'conllu') {
      throw this.fault(`CoNLL-U has 10 columns between tabs, and this line has ${cells.length}. ${remedy}`, lineNumber);
    }
    if (cells.length === 8 || cells.length === 9) return [...cells, '_', '_'].slice(0, COLUMN_COUNT);
    if (cells.length < 2 || cells.length > 4) {
      throw this.fault(`CoNLL-X has 8 to 10 columns and Malt-TAB 2 to 4, and this line has ${cells.length}. ${remedy}`, lineNumber);
    }
    const [form, tag, head = '_', deprel = '_'] = cells;
    return [String(id), form, '_', tag, tag, '_', head, deprel, '_', '_'];
  }

  private sentenceOf(block: Block): Sentence {
    const sentence = this.format === 'conllu' ? spacedSentence(block) : sentenceOfWords(block.forms);
    sentence.xpos = unlessEmpty(block.xpos);
    sentence.upos = unlessEmpty(block.upos);
    if (this.format === 'conllx') {
      // CoNLL-X's coarse tags are the treebank's own, unless they happen to be UPOS.
      const isUniversal = block.upos.every((tag) => tag === '' || UPOS_TAGS.has(tag))
        && block.upos.some((tag, word) => tag !== block.xpos[word]);
      if (!isUniversal) [sentence.xpos, sentence.upos] = [sentence.xpos ?? sentence.upos, undefined];
    }
    sentence.deprels = unlessEmpty(block.deprels);
    if (block.heads.some((head) => head !== undefined)) {
      sentence.heads = block.heads as number[];
      const fault = faultInHeads(sentence.heads);
      if (fault) throw this.fault(`${fault.reason}. Mend the tree, or write "_" for all of its heads.`, block.lineNumbers[fault.word]);
    }
    sentence.conll = { format: this.format, comments: restoreAnalyses(sentence, block.comments, block.place), rows: block.rows };
    return sentence;
  }

  private fault(reason: string, lineNumber: number): Error {
    return badInput(reason, this.placeAt(lineNumber));
  }
}

const isMaltRow = (line: string): boolean => /^#[^\t]*\t\S|^#\S* +\S+ +\d+ +\S+\s*$/.test(line);

/** The text by MISC, which is exact; but many files leave MISC empty and give the spacing only in `# text`. */
function spacedSentence({ forms, miscs, comments }: Block): Sentence {
  const starts: number[] = [];
  const ends: number[] = [];
  let text = '';
  for (let word = 0; word < forms.length; word++) {
    if (word > 0) text += spacesAfter(miscs[word - 1]);
    starts.push(text.length);
    text += forms[word];
    ends.push(text.length);
  }
  const stated = commentValue(comments, 'text');
  if (stated !== undefined && stated !== text && !miscs.some((misc) => misc.includes('SpacesAfter='))) {
    const located = locateWords(forms, stated);
    if (located?.text === stated) return located;
  }
  return emptySentence(text, 0, starts, ends);
}
