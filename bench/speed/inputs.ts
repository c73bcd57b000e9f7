import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface Input {
  path: string;
  characters: number;
}

/** Benchmark files, cut from the data folder into a scratch folder that lasts as long as the process. */
export class Inputs {
  private readonly folder = mkdtempSync(join(tmpdir(), 'zhpipe-bench-'));
  private readonly unpacked = new Map<string, Buffer>();

  constructor(readonly data: string) {
    process.on('exit', () => rmSync(this.folder, { recursive: true }));
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** Whole lines from the start of a gzipped file. */
  text(file: string, megabytes = Infinity): string {
    const bytes = this.unpacked.get(file) ?? gunzipSync(readFileSync(join(this.data, file)));
    this.unpacked.set(file, bytes);
    return bytes.toString('utf8', 0, bytes.lastIndexOf('\n', Math.min(megabytes * 1e6, bytes.length)) + 1);
  }

  newsText(megabytes: number): string {
    return this.text('raw/peoples-daily-2020.txt.gz', megabytes);
  }

  write(name: string, text: string): Input {
    writeFileSync(this.path(name), text);
    return { path: this.path(name), characters: text.length };
  }

  /** The corpus is repeated if it is too short. */
  news(megabytes: number): Input {
    const input = this.write(`news-${megabytes}.txt`, '');
    for (let left = megabytes; left > 0.01;) {
      const text = this.newsText(left);
      appendFileSync(input.path, text);
      input.characters += text.length;
      left -= Buffer.byteLength(text) / 1e6;
    }
    return input;
  }

  sentence(): Input {
    return this.write('sentence.txt', '各地要把改善交通和保护环境放在同等重要的位置。\n');
  }
}

/** Lines of just under 1 MB. */
export const inLongLines = (text: string): string => text.replaceAll('\n', '').replace(/[^]{1,330000}/g, '$&\n');

export function rateOf({ characters }: Input, { seconds }: { seconds: number }): string {
  return new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format(characters / seconds);
}
