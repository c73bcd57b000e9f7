import { describe, expect, test } from 'vitest';
import { cutsAll, finderOf, joinsAll, wordsOf } from './helpers.js';

const cutting = finderOf(cutsAll);
const joining = finderOf(joinsAll);
const widened = (text: string) => text.replace(/[\dA-Za-z.%/-]/g, (narrow) => String.fromCharCode(narrow.charCodeAt(0) + 0xfee0));

describe('is never cut inside', () => {
  test.each([
    '2048', '0.618', '7,654,321.05', '3·5', '2/3', '4‰', '6.02e+23', '6∶1', '-18', '+0.5', '2029-07', '021-55556666', '400-123-4567',
    '4K', 'H7N9', 'U.K.', 'Prof.', '.NET', '°C', 'I/O', 'km/h', 'R&D', 'x86_64', "O'Hara", 'naïve', 'nai\u0308ve', 'co\u00adoperate',
    'Москва', '……', '——', '...',
  ])('%s', (token) => {
    expect(wordsOf(`结果是${token}左右`, cutting)).toContain(token);
  });
});

describe('is a word whatever the model thinks', () => {
  test.each([
    'https://example.net/a/b.php?q=%E4%B8%AD&n=2#top', 'http://example.net:8080/', 'ftp://192.0.2.7/pub', 'www.example.cn', 'example.org/x?y=1',
    'https://example.net/wiki/Go_(game)', 'wang.fang+news@mail.example.cn', '12345@example.com', '192.0.2.7:80',
    '99.5%', '23:59:07', '08：30', '2029-12-01', '2029/1/15', '2029.01.15', '2029-12-01T08:00:00+08:00', '10.4.1', 'v2.0.0-rc.3',
    'C++', 'C++20', 'F#', 'Vue.js', 'SARS-CoV-2', 'Wi-Fi', 'TCP/IP', 'iPhone15',
    '👩🏿‍🚀', '👨‍👨‍👦‍👦', '🇸🇬', '🏳️‍🌈', '☀️', '🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}',
  ])('%s', (token) => {
    for (const finder of [cutting, joining]) expect(wordsOf(`请看${token}这里`, finder)).toContain(token);
  });
});

test.each([
  ['（见http://example.net/a）', '（ 见 http://example.net/a ）'],
  ['(见http://example.net/a).', '( 见 http://example.net/a ) .'],
  ['"http://example.net/a",http://example.net/b,www.example.cn', '" http://example.net/a " , http://example.net/b , www.example.cn'],
  ['C/C++和Java/Go', 'C / C++ 和 Java / Go'],
  ['100，200，300', '100 ， 200 ， 300'],
  ['表2：2019年', '表2 ： 2019年'],
  ['他叫"阿宝":(甲)', '他叫 " 阿宝 " : ( 甲 )'],
  ['🇯🇵🇰🇷😀😀7️⃣8️⃣', '🇯🇵 🇰🇷 😀 😀 7️⃣ 8️⃣'],
  ['早上\u200b\u200c出发\ufeff了', '早上 \u200b\u200c 出发 \ufeff 了'],
  ['2001年的卡拉OK', '2001年的卡拉OK'],
])('parts %s', (text, words) => {
  expect(wordsOf(text, joining)).toEqual(words.split(' '));
});

test('a hyphen in a range is no sign', () => {
  expect(wordsOf('3年-5年', cutting)).toEqual(['3', '年', '-', '5', '年']);
  expect(wordsOf('36.5度-37.2度', cutting)).toEqual(['36.5', '度', '-', '37.2', '度']);
  expect(wordsOf('增速-2.4%', cutting)).toEqual(['增', '速', '-2.4%']);
});

test('every kind of white space parts words', () => {
  for (const space of '\t\v\f\r\n \x85\xa0\u1680\u2000\u2009\u2028\u2029\u202f\u205f\u3000') {
    expect(wordsOf(`${space}12${space}34${space}${space}山${space}水${space}`, joining)).toEqual(['12', '34', '山', '水']);
  }
});

test('full-width forms are cut as ASCII ones are', () => {
  const text = '到2029-12-01涨了3.25%，降到-4度，装v1.2.3和MP4，占1/8';
  for (const finder of [cutting, joining]) expect(wordsOf(widened(text), finder)).toEqual(wordsOf(text, finder).map(widened));
});
