import { expect, test } from 'vitest';
import { formsOf } from '../../lib/record.js';
import { segmenterOf } from '../../lib/segment/segmenter.js';
import { sentenceOf } from '../sentence.js';
import { cutsAll, finderOf, joinsAll, recordOf, sentencesOf } from './helpers.js';

const finder = finderOf(cutsAll);
const textsOf = (text: string, by = finder) => sentencesOf(text, by).map((sentence) => sentence.text);

// ‖ marks where a sentence ends.
test.each([
  '雨停了。‖风还在刮！‖要出门吗？‖再等等',
  '不会吧？！‖太快了！！！‖唉。。。‖还有苹果、梨……。‖没了',
  '先洗菜；再切菜：很简单，对吧',
  '我想想……还是算了——你去吧。',
  '爷爷说：“天黑了。”‖我们就回了家。',
  '爷爷说：“天黑了。回家吧。”‖我们就回了家。',
  '爷爷说，“回家吧！”‖我们就走了。',
  '他喊：「快來！」‖大家都來了。',
  '她问："几点了?"‖我看了看表。',
  '她说：“他只回了‘不行！’”‖我很意外。',
  '她说：“要是早知道……”‖屋里没人接话。',
  '“天黑了。”爷爷说。‖“走吗？”‖“走。”‖我们出了门。',
  '“小心！”她一把拉住我。',
  '“去哪儿？”‖我答：“车站。”',
  '一声“加油！”传遍全场。‖写着“禁止入内。”的牌子倒了。',
  '《你好！世界》很好看。‖《谁？》也不错。',
  '他迟到了（又是堵车！）才被批评。‖（完。）‖下一篇',
  '他迟到了(又堵车了？），大家都笑。',
  '他说：“这句没有关上。‖后面照常分句。‖还有“别的”引号。‖完',
  '上一段的话到此为止。”‖他坐下了。',
  '屏幕有27"。‖他说"够了"。',
  '圆周率约为3.14。‖版本是1.2.3。',
  '见http://example.net/?a=1!b。‖条件是a!=b。',
  'Prof. Wu和J. R. Smith在U.K.见面，i.e.伦敦。‖Acme Inc. 也来了。',
  'It rained.‖ We left at 5 p.m. today!‖ Why?‖ No idea.',
  '天晴了.‖我们出发.',
  '玛丽.居里来了。‖1. 先洗手。‖2.再吃饭。',
  '赢了！🎉🎉‖明天继续。\u200b‖好',
  '第一行‖\n第二行‖\r\n\r\n第三行‖\u2028第四行',
])('%s', (marked) => {
  const expected = marked.split('‖').map((sentence) => sentence.trim());
  for (const by of [finder, finderOf(joinsAll)]) expect(textsOf(marked.replaceAll('‖', ''), by)).toEqual(expected);
});

test('a long quote is split at its stops', () => {
  const sentence = '这条路我们已经走了很多年，往后还要一直走下去。';
  expect(textsOf(`他说：“${sentence.repeat(5)}”大家鼓掌。`)).toEqual([`他说：“${sentence}`, sentence, sentence, sentence, `${sentence}”`, '大家鼓掌。']);
});

test('sentencePerLine keeps a record whole', () => {
  expect(textsOf(' 好。\n走吧！ ', finderOf(cutsAll, [], true))).toEqual(['好。\n走吧！']);
});

test('given words are split by the same rules, and keep their tags', () => {
  const line = { ...sentenceOf(['他', '说', '：', '“', '好', '！！', '”', '加油！队', '赢', '了', '。']), xpos: [...'rvwwawwnvuw'] };
  const record = { ...recordOf(line.text), sentences: [line] };
  segmenterOf(finder)([record]);
  expect(record.sentences.map((sentence) => [sentence.start, formsOf(sentence).join(' '), sentence.xpos.join('')])).toEqual([
    [0, '他 说 ： “ 好 ！！ ”', 'rvwwaww'],
    [8, '加油！队 赢 了 。', 'nvuw'],
  ]);
});

test('given words with a structure stay one sentence', () => {
  const line = { ...sentenceOf(['好', '。', '走']), gapDepths: [1, 0] };
  const record = { ...recordOf(line.text), sentences: [line] };
  segmenterOf(finder)([record]);
  expect(record.sentences).toEqual([line]);
});
