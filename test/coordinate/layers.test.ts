import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Layers } from '../../lib/coordinate/layers.js';
import { scoreSpans } from '../../lib/coordinate/score.js';
import { LEGAL_TRANSITIONS, spansToTags, TAGS, tagsToSpans } from '../../lib/coordinate/tags.js';
import { pathScore, viterbi } from '../../lib/crf/chain.js';
import { formsOf } from '../../lib/record.js';
import { sentenceOf } from '../sentence.js';
import { bare, braced, fold } from './helpers.js';

const chain = { tagCount: TAGS.length, transitions: LEGAL_TRANSITIONS };
const marked = new Layers(fold, { clauses: 'marked', layers: 3 });
const shown = (layers, line) => layers.examples(braced(line)).map(({ stretch: { sentence, first, pastLast }, tags }) =>
  `${formsOf(sentence).slice(first, pastLast).join('')} ${tags.map((tag) => TAGS[tag]).join('')}`);

describe('the seven tags', () => {
  it('mark the first four words, the later ones and the last', () => {
    expect(spansToTags([[3, 5], [5, 12], [13, 16]], 2, 16).map((tag) => TAGS[tag]).join('')).toBe('SBEBFGIMMESBFE');
  });

  it('allow exactly the sequences that spans give', () => {
    fc.assert(fc.property(fc.array(fc.integer({ min: 0, max: 6 }), { minLength: 1, maxLength: 12 }), (wish) => {
      const emissions = Float64Array.from({ length: 7 * wish.length }, (_, at) => Number(wish[Math.floor(at / 7)] === at % 7));
      const tags = viterbi(chain, emissions, wish.length);
      expect(spansToTags(tagsToSpans(tags, 4), 4, 4 + tags.length)).toEqual(tags);
    }), { seed: 3 });
    fc.assert(fc.property(fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 1 }), (lengths) => {
      let end = 0;
      const spans = lengths.map((length) => [end, (end += length)]).filter(([first, pastLast]) => pastLast - first > 1);
      expect(pathScore(chain, new Float64Array(7 * end), spansToTags(spans, 0, end))).toBe(0);
    }), { seed: 3 });
  });
});

describe('layers', () => {
  it('skip clauses with no coordinator, and spans with only their own', () => {
    expect(shown(marked, '天/n 晴/a ，/w {猫/n 和/c 狗/n} 回/v 到/v 家/n ；/w 他/r 回/v 到/v 家/n')).toEqual(['猫和狗回到家 BFESSS']);
    expect(shown(new Layers(fold, { clauses: 'all', layers: 1 }), '好/a ，/w {油/n 盐/n}')).toEqual(['油盐 BE']);
  });

  it('know ranges, lists of titles and traditional script', () => {
    expect(shown(marked, '{三/m 到/v 五/m} 天/q')).toEqual(['三到五天 BFES']);
    expect(shown(marked, '{《/w 山/n 》/w 《/w 海/n 》/w}')).toEqual(['《山》《海》 BFGIME']);
    expect(shown(marked, '{貓/n 與/c 狗/n}')).toEqual(['貓與狗 BFE']);
  });

  it('read the inside of a span again', () => {
    expect(shown(marked, '{{米/n 和/c 面/n} 以及/c 油/n} 到/v 了/u')).toEqual(['米和面以及油到了 BFGIESS', '米和面以及油 BFESS']);
  });

  it('leave out a span across clauses, and keep those inside it', () => {
    expect(shown(marked, '{{米/n 和/c 面/n} ，/w 油/n}')).toEqual(['米和面 BFE']);
  });

  it('give sorted spans that never cross or repeat, whatever the learner says', () => {
    const words = fc.array(fc.constantFrom('山', '水', '和', '、', '，'), { minLength: 1, maxLength: 30 });
    fc.assert(fc.property(words, fc.infiniteStream(fc.nat(9)), (forms, noise) => {
      const sentence = sentenceOf(forms);
      marked.annotator((stretches) => stretches.map(({ first, pastLast }) =>
        viterbi(chain, Float64Array.from({ length: 7 * (pastLast - first) }, () => noise.next().value), pastLast - first)))([sentence]);
      sentence.coordinations.forEach(([first, pastLast], index) => {
        expect(forms.slice(first, pastLast)).not.toContain('，');
        for (const [start, end] of sentence.coordinations.slice(index + 1)) {
          expect(start >= pastLast || (start >= first && end <= pastLast && end - start < pastLast - first)).toBe(true);
        }
      });
    }), { seed: 5 });
  });
});

describe('the span score', () => {
  it('ignores marks at the ends, and leaves the gold as it was', () => {
    const gold = [braced('{“/w 山/n 和/c 水/n ”/w} 与/c {猫/n 和/c 狗/n}')];
    expect(scoreSpans(gold, ([sentence]) => (sentence.coordinations = [[1, 4]]))).toBeCloseTo(66.67, 1);
    expect(gold[0].coordinations).toHaveLength(2);
    expect(scoreSpans(gold.map(bare), () => {})).toBe(0);
  });
});
