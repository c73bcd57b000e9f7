import type { ConllSource, Sentence, TextRecord } from '../record.js';
import { analysisComments, commentValue } from './conll-comments.js';
import { Column } from './conll-row.js';
import { escapeSpaces, spacingAttribute } from './conll-spacing.js';
import { sentencesFor } from './faults.js';
import { flat, remembered } from './remembered.js';
import { hasSpace, withoutBreaks } from './spacing.js';
import { spooled, type Written } from './spool.js';

// Joining strings is most of a writer's time, so the stretches between a row's values are made ahead.
const idCell = remembered((id: number) => flat(id, '\t'));
const tagCells = remembered((coarse: string) => remembered((fine: string) => flat('\t_\t', coarse, '\t', fine)));
const headCells = remembered((head: number | undefined) => flat('\t_\t', head ?? '_', '\t'));
const NO_SPACE_ENDING = '\t_\tSpaceAfter=No\n';

export function writeConllu(record: TextRecord): Written {
  const { file, fileNumber, line } = record.place;
  return spooled(sentencesFor('conllu', record), (sentence, index) => {
    let block = '';
    const comments = sentence.conll?.comments ?? [];
    if (commentValue(comments, 'sent_id') === undefined) {
      const opensDocument = index === 0 && record.opensFile && file !== undefined
        && !comments.some((comment) => /^#\s*newdoc\b/.test(comment));
      if (opensDocument) block += `# newdoc id = ${withoutBreaks(file)}\n`;
      block += `# sent_id = ${fileNumber}-${line}-${index + 1}\n`;
    }
    const text = hasSpace(sentence.text) ? withoutBreaks(sentence.text) : sentence.text;
    if (commentValue(comments, 'text') === undefined) block += `# text = ${text}\n`;
    for (const comment of comments) block += `${comment}\n`;
    block += analysisComments(sentence);
    block += sentence.conll?.format === 'conllu' ? keptRows(sentence, sentence.conll, 'conllu') : spacedRows(record, index, text);
    return `${block}\n`;
  });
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
    rows += idCell(word + 1) + text.slice(starts[word], ends[word]);
    const [coarse, fine] = [upos?.[word] || '_', xpos?.[word] || '_'];
    rows += source
      ? `\t${source[word][Column.lemma]}\t${coarse}\t${fine}\t${source[word][Column.features]}\t${heads?.[word] ?? '_'}\t`
      : tagCells(coarse)(fine) + headCells(heads?.[word]);
    rows += (deprels?.[word] || '_') + ending;
  }
  return rows;
}

export function writeConllx(record: TextRecord): Written {
  return spooled(sentencesFor('conllx', record), (sentence) =>
    `${sentence.conll ? keptRows(sentence, sentence.conll, 'conllx') : plainRows(sentence)}\n`);
}

function plainRows(sentence: Sentence): string {
  const { starts, ends, upos, xpos, heads, deprels } = sentence;
  const text = withoutBreaks(sentence.text);
  let rows = '';
  for (let word = 0; word < starts.length; word++) {
    const fine = xpos?.[word] || '_';
    rows += idCell(word + 1) + text.slice(starts[word], ends[word]) + tagCells(upos?.[word] || fine)(fine);
    rows += `${headCells(heads?.[word])}${deprels?.[word] || '_'}\t_\t_\n`;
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
    const keepsCoarseTag = source.format === 'conllx' && columns[Column.upos] !== '_';
    if (!keepsCoarseTag) columns[Column.upos] = upos?.[word] || (format === 'conllx' && xpos?.[word]) || '_';
    columns[Column.xpos] = xpos?.[word] || '_';
    columns[Column.head] = String(heads?.[word] ?? '_');
    columns[Column.deprel] = deprels?.[word] || '_';
    // The last two columns mean other things in the other format.
    if (format !== source.format) columns.fill('_', Column.deps);
    rows += `${columns.join('\t')}\n`;
    word++;
  }
  return rows;
}
