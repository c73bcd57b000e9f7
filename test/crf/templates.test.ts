import { describe, expect, it } from 'vitest';
import { FeatureExtractor } from '../../lib/crf/features.js';
import { formatTemplate, parseTemplates, uniqueTemplates } from '../../lib/crf/templates.js';

const COLUMNS = ['W', 'P', 'WL', 'C', 'Bi', 'clu', 'emb'];
const parsed = (line) => uniqueTemplates(parseTemplates(line, COLUMNS)).map(formatTemplate);

describe('templates', () => {
  it("reads the paper's notation", () => {
    expect(parseTemplates('W|P-1|Bi+2', COLUMNS)).toEqual([[{ column: 'W', offset: 0 }, { column: 'P', offset: -1 }, { column: 'Bi', offset: 2 }]]);
    expect(parsed('C-i，C，C+i(i=1，2)；W|P|C-1；')).toEqual(['C-1', 'C', 'C+1', 'C-2', 'C+2', 'W|P|C-1']);
    expect(parsed(' Clu - 2 | bi  # a comment; W')).toEqual(['clu-2|Bi']);
  });

  it.each([['W|X-1', 'unknown column "X"'], ['W||P', 'has ""'], ['W-i', 'has "W-i"'], ['U00:%x[0,0]', 'The columns are: W, P']])(
    'refuses %s with its place', (line, problem) => {
      expect(() => parseTemplates(line, COLUMNS, { file: 't.txt', line: 3 })).toThrow(new RegExp(`^t.txt, line 3: .*${problem}`));
    });
});

describe('features', () => {
  const columns = {
    W: { values: Int32Array.of(5, 6, 5, 6), width: 1 },
    Bi: { values: Int32Array.of(1, 2, 1, 3, 1, 2, 1, 3), width: 2 },
    emb: { values: Int32Array.of(2, -4, 6, 8, 0, 0, 0, 0), width: 2, unit: 0.5 },
  };
  const extract = (line, kind = 0) => {
    const { keys, amounts, count } = new FeatureExtractor(parseTemplates(line, COLUMNS), columns).extract(4, kind);
    return { count, keys: [...keys.slice(0, 4 * count)], amounts: [...amounts.slice(0, 4 * count)] };
  };
  const pattern = (keys) => keys.map((key) => keys.indexOf(key));

  it('have equal keys only for the same template, dimension and values', () => {
    expect(pattern(extract('W; W-1|W').keys)).toEqual([0, 1, 0, 1, 4, 5, 6, 5]);
    expect(pattern(extract('Bi').keys)).toEqual([0, 0, 0, 0, 4, 5, 4, 5]);
    expect(extract('W', 1).keys).not.toContain(extract('W').keys[0]);
  });

  it('take amounts from real columns, and 0 beyond the ends', () => {
    const { keys, amounts } = extract('W|emb-1');
    expect(amounts).toEqual([0, 1, 3, 0, 0, -2, 4, 0].map((amount) => expect.closeTo(amount / Math.SQRT2, 5)));
    expect(pattern(keys)).toEqual([0, 1, 0, 1, 4, 5, 4, 5]);
  });
});
