/**
 * Maps each UTF-16 unit to the one that models see: one width, simplified script, every digit as 0.
 * Lengths never change, so offsets into the folded copy are offsets into the text. A pack holds its own table.
 */
export type Fold = Uint16Array;

const UNITS = 0x10000;
// Traditional text quotes with corner brackets, and writes some marks in forms of its own.
const MARK_VARIANTS = ['「“', '」”', '『‘', '』’', '‧·', '•·', '・·', '○〇', '─—', '―—', '⋯…'];

export async function buildFold(): Promise<Fold> {
  const { Converter } = await import('opencc-js/t2cn');
  const convert = Converter({ from: 'tw', to: 'cn' });
  // Twice, because a few results are themselves converted in simplified text (麼, 么, 幺), and both scripts must meet.
  const simplify = (character: string): string => convert(convert(character));
  const variants = new Map(MARK_VARIANTS.map((pair) => [pair[0], pair[1]]));
  return Uint16Array.from({ length: UNITS }, (_, unit) => {
    let character = String.fromCharCode(unit);
    for (const folded of [(c: string) => c.normalize('NFKC'), simplify, (c: string) => variants.get(c) ?? c]) {
      const next = folded(character);
      if (next.length === 1) character = next;
    }
    return /\d/.test(character) ? 0x30 : character.charCodeAt(0);
  });
}

export function foldText(text: string, fold: Fold): string {
  let folded = '';
  for (let at = 0; at < text.length; at++) folded += String.fromCharCode(fold[text.charCodeAt(at)]);
  return folded;
}
