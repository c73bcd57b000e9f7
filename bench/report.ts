export function table(header: string[], rows: (string | number)[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  console.log(`\n### ${title}\n\n${table(header, rows)}`);
}

export interface Plot {
  x: Axis;
  y: Axis;
  /** A series of one point is labelled beside it; a longer one is a line, labelled at its end. */
  series: { label: string; points: [x: number, y: number][]; colour: string; isDashed?: boolean }[];
}

interface Axis {
  label: string;
  ticks: number[];
  isLogarithmic?: boolean;
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [760, 380, 64, 570, 20, 330];
const LINE_HEIGHT = 15;
export const COLOURS = { ours: '#b3261e', other: '#2a5db0' };

function scale({ ticks, isLogarithmic }: Axis, from: number, to: number): (value: number) => number {
  const warp = (value: number): number => (isLogarithmic ? Math.log(value) : value);
  const [low, high] = [warp(ticks[0]), warp(ticks[ticks.length - 1])];
  return (value) => Math.round(from + ((to - from) * (warp(value) - low)) / (high - low));
}

export function plotSvg({ x, y, series }: Plot): string {
  const [across, up] = [scale(x, LEFT, RIGHT), scale(y, BOTTOM, TOP)];
  const tick = new Intl.NumberFormat('en', { notation: 'compact' }).format;
  const text = (atX: number, atY: number, anchor: string, content: string, more = ''): string =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}"${more}>${content}</text>`;
  // The labels of lines that end close together are moved apart, downwards.
  const labelHeights = new Map<string, number>();
  let taken = -Infinity;
  const ends = series.filter(({ points }) => points.length > 1).map(({ label, points }) => ({ label, height: up(points[points.length - 1][1]) }));
  for (const { label, height } of ends.sort((a, b) => a.height - b.height)) labelHeights.set(label, (taken = Math.max(height, taken + LINE_HEIGHT)));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" font-family="sans-serif" font-size="13">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    ...x.ticks.map((value) => `<path d="M${across(value)} ${TOP}V${BOTTOM}" stroke="#ddd"/>${text(across(value), BOTTOM + 18, 'middle', tick(value))}`),
    ...y.ticks.map((value) => `<path d="M${LEFT} ${up(value)}H${RIGHT}" stroke="#ddd"/>${text(LEFT - 8, up(value) + 4, 'end', tick(value))}`),
    text((LEFT + RIGHT) / 2, HEIGHT - 10, 'middle', x.label),
    text(-(TOP + BOTTOM) / 2, 18, 'middle', y.label, ' transform="rotate(-90)"'),
    ...series.map(({ label, points, colour, isDashed }) => {
      const placed = points.map((point) => [across(point[0]), up(point[1])]);
      const [lastX, lastY] = placed[placed.length - 1];
      const line = placed.length > 1 ? `<polyline points="${placed.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"${isDashed ? ' stroke-dasharray="5 4"' : ''}/>` : '';
      return `${line}<circle cx="${lastX}" cy="${lastY}" r="4" fill="${colour}"/>${text(lastX + 9, (labelHeights.get(label) ?? lastY) + 4, 'start', label, ` fill="${colour}"`)}`;
    }),
    '</svg>\n',
  ].join('\n');
}
