import type { ConllSource, Sentence, TextRecord } from '../record.js';
import { analysisComments, commentValue } from './conll-comments.js';
import { escapeSpaces, spacingAttribute } from './conll-spacing.js';
import { sentencesFor } from './faults.js';
import { hasSpace, withoutBreaks } from './spacing.js';

// Joining strings is most of a writer's time, so the stretches between a row's values are made ahead.
const TABLED_IDS = 256;
const ID_CELLS = Array.from({ length: TABLED_IDS }, (_, id) => `${id}\t`);
const HEAD_CELLS = Array.from({ length: TABLED_IDS }, (_, head) => `\t_\t${head}\t`);
const NO_SPACE_ENDING = '\t_\tSpaceAfter=No\n';

export function writeConllu(record: TextRecord): string {
  const sentences = sentencesFor('conllu', record);
  const { file, fileNumber, line } = record.place;
  let blocks = '';
  for (let index = 0; index < sentences.length; index++) {
    const sentence = sentences[index];
    const comments = sentence.conll?.comments ?? [];
    if (commentValue(comments, 'sent_id') === undefined) {
      const opensDocument = index === 0 && record.opensFile && file !== undefined && !comments.some((comment) => /^#\s*newdoc\b/.test(comment));
      if (opensDocument) blocks += `# newdoc id = ${withoutBreaks(file)}\n`;
      blocks += `# sent_id = ${fileNumber}-${line}-${index + 1}\n`;
    }
    const text = hasSpace(sentence.text) ? withoutBreaks(sentence.text) : sentence.text;
    if (commentValue(comments, 'text') === undefined) blocks += `# text = ${text}\n`;
    for (const comment of comments) blocks += `${comment}\n`;
    blocks += analysisComments(sentence);
    blocks += sentence.conll?.format === 'conllu' ? keptRows(sentence, sentence.conll, 'conllu') : spacedRows(record, index, text);
    blocks += '\n';
  }
  return blocks;
}

/** Rows whose MISC records all of the record's white space, and the line end after it. `text` is the sentence's, safe for a cell. */
function spacedRows(record: TextRecord, index: number, text: string): string {
  const sentences = record.sentences!;
  const sentence = sentences[index];
  const { start, starts, ends, upos, xpos, heads, deprels } = sentence;
  const source = sentence.conll?.rows.filter(isWordRow).map((row) => row.split('\t'));
  const last = starts.length - 1;
  const afterLast = index + 1 < sentences.length
    ? record.text.slice(start + ends[last], sentences[index + 1].start)
    : `${record.text.slice(start + ends[last])}\n`;
  let rows = '';
  for (let word = 0; word <= last; word++) {
    let ending = NO_SPACE_ENDING;
    const isIndented = word === 0 && index === 0 && start > 0;
    if (word === last || isIndented || starts[word + 1] > ends[word]) {
      const after = spacingAttribute(word === last ? afterLast : sentence.text.slice(ends[word], starts[word + 1]));
      const before = isIndented ? `SpacesBefore=${escapeSpaces(record.text.slice(0, start))}` : '';
      ending = `\t_\t${after && before ? `${after}|${before}` : after || before || '_'}\n`;
    }
    const head = heads ? heads[word] : undefined;
    rows += (word + 1 < TABLED_IDS ? ID_CELLS[word + 1] : `${word + 1}\t`) + text.slice(starts[word], ends[word]);
    rows += source
      ? `\t${source[word][2]}\t${upos?.[word] || '_'}\t${xpos?.[word] || '_'}\t${source[word][5]}\t${head ?? '_'}\t`
      : tagCells(upos?.[word] || '_', xpos?.[word] || '_') + (head !== undefined && head < TABLED_IDS ? HEAD_CELLS[head] : `\t_\t${head ?? '_'}\t`);
    rows += (deprels?.[word] || '_') + ending;
  }
  return rows;
}

const tagCells = (coarse: string, fine: string): string => `\t_\t${coarse}\t${fine}`;

export function writeConllx(record: TextRecord): string {
  let blocks = '';
  for (const sentence of sentencesFor('conllx', record)) {
    blocks += sentence.conll ? keptRows(sentence, sentence.conll, 'conllx') : plainRows(sentence);
    blocks += '\n';
  }
  return blocks;
}

function plainRows(sentence: Sentence): string {
  const { starts, ends, upos, xpos, heads, deprels } = sentence;
  const text = withoutBreaks(sentence.text);
  let rows = '';
  for (let word = 0; word < starts.length; word++) {
    const fine = xpos?.[word] || '_';
    rows += `${word + 1}\t${text.slice(starts[word], ends[word])}${tagCells(upos?.[word] || fine, fine)}`;
    rows += `\t_\t${heads?.[word] ?? '_'}\t${deprels?.[word] || '_'}\t_\t_\n`;
  }
  return rows;
}

const isWordRow = (row: string): boolean => /^\d+\t/.test(row);

/** The rows that the sentence was read from, with its present analyses in their columns. */
function keptRows({ upos, xpos, heads, deprels }: Sentence, source: ConllSource, format: ConllSource['format']): string {
  let rows = '';
  let word = 0;
  for (const row of source.rows) {
    if (!isWordRow(row)) {
      if (format === 'conllu') rows += `${row}\n`;
      continue;
    }
    const columns = row.split('\t');
    const keepsCoarseTag = source.format === 'conllx' && columns[3] !== '_';
    if (!keepsCoarseTag) columns[3] = upos?.[word] || (format === 'conllx' && xpos?.[word]) || '_';
    columns[4] = xpos?.[word] || '_';
    columns[6] = String(heads?.[word] ?? '_');
    columns[7] = deprels?.[word] || '_';
    // The last two columns mean other things in the other format.
    if (format !== source.format) columns.fill('_', 8);
    rows += `${columns.join('\t')}\n`;
    word++;
  }
  return rows;
}
