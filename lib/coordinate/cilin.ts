import { ZhpipeError } from '../errors.js';
import { readLines } from '../io/lines.js';

const CODE = /^[A-Z][a-z]\d\d[A-Z]\d\d[=#@]$/;
const LEVEL_3 = 4;

/** Each word's level-3 code, from a file of Tongyici Cilin (Extended). A word with several senses takes its first. */
export async function readCilin(file: string, encoding?: string): Promise<Map<string, string>> {
  const codes = new Map<string, string>();
  let line = 0;
  const refuse = (problem: string, at?: number): ZhpipeError => new ZhpipeError(
    'BAD_INPUT', `${problem}. A line of Cilin is a code and its words, such as "Aa01A02= 人类 全人类".`, { position: { file, line: at } },
  );
  for await (const lines of readLines(file, { encoding })) {
    for (const text of lines) {
      line++;
      const [code, ...words] = text.trim().split(/\s+/);
      if (code === '') continue;
      if (!CODE.test(code)) throw refuse(`"${code.slice(0, 20)}" is not a Cilin code`, line);
      if (words.length === 0) throw refuse(`the code ${code} has no words`, line);
      for (const word of words) if (!codes.has(word)) codes.set(word, code.slice(0, LEVEL_3));
    }
  }
  if (codes.size === 0) throw refuse('the file is empty');
  return codes;
}
