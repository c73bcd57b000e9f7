// The spacing attributes of CoNLL-U's MISC column, as UDPipe writes them.

const ESCAPES: Record<string, string> = { ' ': 's', '\t': 't', '\r': 'r', '\n': 'n' };
const UNESCAPES: Record<string, string> = { s: ' ', t: '\t', r: '\r', n: '\n' };

/** Rarer spaces are written as \uXXXX, because readers strip them from the end of a line. */
export function escapeSpaces(spaces: string): string {
  let escaped = '';
  for (const space of spaces) {
    escaped += `\\${ESCAPES[space] ?? `u${space.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`}`;
  }
  return escaped;
}

/** The attribute for a word that `spaces` follow, or '' for the single space that needs none. */
export function spacingAttribute(spaces: string): string {
  if (spaces === '') return 'SpaceAfter=No';
  return spaces === ' ' ? '' : `SpacesAfter=${escapeSpaces(spaces)}`;
}

/** The white space that a word's MISC says follows it. */
export function spacesAfter(misc: string): string {
  if (misc === 'SpaceAfter=No' || /(?:^|\|)SpaceAfter=No(?:\||$)/.test(misc)) return '';
  const escaped = /(?:^|\|)SpacesAfter=([^|]*)/.exec(misc)?.[1];
  if (escaped === undefined) return ' ';
  const spaces = escaped.replace(/\\(u[0-9A-Fa-f]{4}|.)/g, (_, name: string) =>
    UNESCAPES[name] ?? String.fromCharCode(parseInt(name.slice(1), 16)));
  return spaces.replace(/\P{White_Space}/gu, '');
}
