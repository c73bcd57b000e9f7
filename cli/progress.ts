const REDRAW_MS = 200;
const BAR_COLUMNS = 20;
const CLEAR_LINE = '\r\x1b[K';

export interface Tally {
  /** The bytes of input that are done, as they are stored. */
  storedBytes: number;
  /** The same after unpacking. */
  bytes: number;
  lines: number;
  skipped: number;
}

/** Messages on standard error and, on a terminal, a bar under them. */
export class Progress {
  private readonly startedAt = performance.now();
  private drawnAt = -Infinity;
  private isDrawn = false;
  /** Where this run began, which after --resume is not at 0. */
  private start?: Tally;

  /** `totalBytes` is undefined for a pipe. */
  constructor(private readonly showsBar: boolean, private readonly totalBytes: number | undefined) {}

  resumeFrom(tally: Tally): void {
    this.start = { ...tally };
  }

  update(tally: Tally): void {
    if (!this.showsBar || performance.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = performance.now();
    this.isDrawn = true;
    process.stderr.write(CLEAR_LINE + this.bar(tally).slice(0, (process.stderr.columns || 80) - 1));
  }

  say(message: string): void {
    this.clear();
    process.stderr.write(`zhpipe: ${message}\n`);
  }

  clear(): void {
    if (this.isDrawn) process.stderr.write(CLEAR_LINE);
    this.isDrawn = false;
  }

  summarise(tally: Tally): void {
    this.say(`${counted(tally.lines, 'line')}, ${size(tally.bytes)}, in ${duration(this.seconds())} (${this.rate(tally)}).`);
  }

  private bar(tally: Tally): string {
    const counts = `${counted(tally.lines, 'line')}  ${this.rate(tally)}`;
    if (!this.totalBytes) return `${size(tally.bytes)}  ${counts}`;
    const share = Math.min(1, tally.storedBytes / this.totalBytes);
    const bytesPerSecond = Math.max(1, tally.storedBytes - (this.start?.storedBytes ?? 0)) / this.seconds();
    const secondsLeft = ((1 - share) * this.totalBytes) / bytesPerSecond;
    const bar = '#'.repeat(Math.round(share * BAR_COLUMNS)).padEnd(BAR_COLUMNS, '-');
    return `[${bar}] ${Math.floor(share * 100)}%  ${counts}  ${duration(secondsLeft)} left`;
  }

  private rate(tally: Tally): string {
    return `${size((tally.bytes - (this.start?.bytes ?? 0)) / this.seconds())}/s`;
  }

  private seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }
}

export const counted = (count: number, noun: string): string => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function size(bytes: number): string {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log10(bytes) / 3)));
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
