import { ZhpipeError, type Position } from '../errors.js';

/** One column, read `offset` tokens away. */
export interface Term {
  column: string;
  offset: number;
}

/** A feature joins the values of its terms. */
export type Template = Term[];

const TERM = /^([a-z]+)([+-]\d{1,2})?$/i;
const SUBSTITUTION = /\(\s*i\s*=\s*(\d+(?:\s*,\s*\d+)*)\s*\)\s*$/;

/**
 * Reads one line in the coordination paper's notation: `W|P|WL-1; C-i, C, C+i (i=1,2)`. Templates are parted by semicolons
 * or commas of either width, case does not matter, and `#` starts a comment.
 */
export function parseTemplates(line: string, columns: readonly string[], position?: Position): Template[] {
  const parseTerm = (text: string, template: string): Term => {
    const refuse = (problem: string): ZhpipeError => new ZhpipeError(
      position ? 'BAD_INPUT' : 'BAD_OPTION',
      `the template "${template.trim()}" ${problem}. Join columns with "|", as in W|P|WL-1. The columns are: ${columns.join(', ')}.`,
      { position },
    );
    const [, name, offset = 0] = TERM.exec(text.replace(/\s*([+-])\s*/, '$1').trim()) ?? [];
    if (!name) throw refuse(`has "${text.trim()}" where a column and its offset should be`);
    const column = columns.find((known) => known.toLowerCase() === name.toLowerCase());
    if (!column) throw refuse(`names the unknown column "${name}"`);
    return { column, offset: Number(offset) };
  };

  return line.normalize('NFKC').replace(/#.*/, '').split(';').flatMap(substitute)
    .flatMap((group) => group.split(','))
    .filter((template) => template.trim() !== '')
    .map((template) => template.split('|').map((term) => parseTerm(term, template)));
}

function substitute(group: string): string[] {
  const match = SUBSTITUTION.exec(group);
  if (!match) return [group];
  return match[1].split(',').map((value) => group.slice(0, match.index).replace(/([+-])\s*i\b/g, `$1${value.trim()}`));
}

export function formatTemplate(template: Template): string {
  return template.map(({ column, offset }) => column + (offset > 0 ? '+' : '') + (offset || '')).join('|');
}

export function uniqueTemplates(templates: Template[]): Template[] {
  return [...new Map(templates.map((template) => [formatTemplate(template), template])).values()];
}
