import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixture } from '../test/command.js';
import { bash, examplesIn, project } from './shell.js';

const PYTHON = process.env.PYTHON ?? 'python3';

const parsed = (jsonLines: string): { id: string }[] =>
  // Ids are compared as text, since a double would round them.
  jsonLines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line.replace(/"id":(\d+)/, '"id":"$1"')));

it('the documented Spark job gives the rows of one process', async () => {
  const { folder, path, write, read } = project();
  const texts = [...fixture('news.txt').split('\n'), '𠀀和😀都在基本平面之外。', '第一行\n第二行\t"引号"\u2028第三行', ' '];
  const rows = texts.map((text, index) => `{"id":${2n ** 62n + BigInt(index)},"text":${JSON.stringify(text)}}\n`);
  for (const part of [0, 1, 2]) write(`in/${part}.jsonl`, rows.filter((_, index) => index % 3 === part).join(''));
  write('job.py', examplesIn('docs/spark.md').find(({ language }) => language === 'python')!.code);

  await bash('"$PYTHON" job.py in out', folder, {
    PYTHON,
    PYSPARK_PYTHON: PYTHON,
    PYSPARK_SUBMIT_ARGS: '--master local[2] --conf spark.ui.enabled=false pyspark-shell',
    SPARK_LOCAL_IP: '127.0.0.1',
  });

  const parts = readdirSync(path('out')).filter((name) => name.startsWith('part-'));
  const byId = (a: { id: string }, b: { id: string }): number => a.id.localeCompare(b.id);
  const expected = parsed(await bash('zhpipe in -t jsonl --offsets codepoints', folder)).sort(byId);
  expect(parts.length).toBeGreaterThan(1);
  expect(expected).toHaveLength(texts.length);
  expect(parts.flatMap((name) => parsed(read(`out/${name}`))).sort(byId)).toEqual(expected);
});
