import { ZhpipeError } from '../errors.js';
import { readLines } from '../io/lines.js';
import { withEncodingRemedy } from '../io/encoding-remedy.js';

const CODE = /^[A-Z][a-z]\d\d[A-Z]\d\d[=#@]$/;
const LEVEL_3 = 4;

/** Each word's level-3 code, from a file of Tongyici Cilin (Extended). A word with several senses takes its first. */
export async function readCilin(file: string, encoding?: string): Promise<Map<string, string>> {
  const codes = new Map<string, string>();
  let line = 0;
  const refuse = (problem: string): ZhpipeError => new ZhpipeError('BAD_INPUT',
    `${problem}. A line of Cilin is a code and its words, such as "Bh07A01= 苹果 香蕉".`, { position: { file, line: line || 1 } });
  const readLine = (text: string): void => {
    line++;
    const [code, ...words] = text.trim().split(/\s+/);
    if (code === '') return;
    if (!CODE.test(code)) throw refuse(`"${code.slice(0, 20)}" is not a Cilin code`);
    if (words.length === 0) throw refuse(`the code ${code} has no words`);
    for (const word of words) if (!codes.has(word)) codes.set(word, code.slice(0, LEVEL_3));
  };
  try {
    for await (const lines of readLines(file, { encoding })) lines.forEach(readLine);
  } catch (error) {
    throw withEncodingRemedy(error, `the bytes are not valid ${encoding ?? 'utf-8'}. Name the encoding, as in --set cilinEncoding=gbk.`);
  }
  if (codes.size === 0) throw refuse('the file is empty');
  return codes;
}
