import { expect, it } from 'vitest';
import { scratch } from '../command.js';

const unparsed = (forms) =>
  `# sent_id = a\n# note = kept\n${forms.map((form, index) => `${index + 1}\t${form}\tlemma\t_\t_\tFoo=Bar\t_\t_\t_\tSpaceAfter=No|Note=x\n`).join('')}\n`;

it.each([
  ['with a full stop inside', ['他', '来', '了', '。', '我', '走', '了', '。']],
  ['of over 200 words', Array(70).fill(['他', '来', '，']).flat()],
])('the models complete a CoNLL-U sentence %s, and keep the rest', (_, forms) => {
  const { stdout } = scratch().zhpipe('-f conllu', unparsed(forms));
  expect(stdout).toContain('# sent_id = a\n# note = kept\n');
  expect(stdout.match(/^\d+\t\S+\tlemma\t[A-Z]+\t[a-zA-Z]+\tFoo=Bar\t\d+\t[a-z:]+\t_\tSpaceAfter=No\|Note=x$/gm)).toHaveLength(forms.length);
});

it('the models keep an analysis that is read back from jsonl', () => {
  const { zhpipe } = scratch();
  const edited = zhpipe('-t jsonl', '教育和科技是发展的基础。\n').stdout.replace(/"xpos":"\w+"/, '"xpos":"nz"').replace(/"coordinations":.*?\]\]/, '"coordinations":[]');
  expect(edited).toContain('"xpos":"nz"');
  expect(zhpipe('-f jsonl -t jsonl', edited).stdout).toBe(edited);
});
