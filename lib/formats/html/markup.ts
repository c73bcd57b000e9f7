const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (character) => ENTITIES[character]);

/** A generous guess in whole pixels, since the reader's fonts are unknown. */
export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) {
    if (character.length > 1) ems += 1.3;
    else if (character > '\u052f' || 'MWmw@%'.includes(character)) ems += 1;
    else ems += character === character.toLowerCase() ? 0.64 : 0.76;
  }
  return Math.ceil(ems * fontSize);
}

/** Text centred on `x`, with its baseline at `y`. */
export function svgText(text: string, x: number, y: number, className?: string): string {
  return `<text${className ? ` class="${className}"` : ''} x="${x}" y="${y}">${escapeHtml(text)}</text>`;
}
