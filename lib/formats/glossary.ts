import { baseRelation } from './labels.js';

/** One label to a line: the label, a space, and what it means. */
function glossary(lines: string): Map<string, string> {
  return new Map(lines.trim().split('\n').map((line) => [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' ') + 1)]));
}

const PKU_TAGS = glossary(`
a adjective: 新, 重要
ad adjective used as an adverbial: 认真 in 认真学习
Ag bound morpheme that acts as an adjective
an adjective used as a noun: 稳定 in 维护稳定
b adjective that only modifies, and is never a predicate: 大型, 主要
Bg bound morpheme that acts as a modifier-only adjective
c conjunction: 和, 但是
d adverb: 很, 都, 不
Dg bound morpheme that acts as an adverb
e interjection: 哎, 啊
f word of position or direction: 上, 里, 之间
g bound morpheme
h prefix: 非, 超
i four-character idiom: 一帆风顺
j abbreviation: 北大, 环保
k suffix: 们, 者
l set phrase, looser than an idiom: 总的来说
m numeral: 三, 许多, 38.5%
Mg bound morpheme that acts as a numeral: 甲, 乙
n common noun: 学生
Ng bound morpheme that acts as a noun
nr personal name; the surname and the given name are two words: 李 明远
ns place name: 北京
nt name of an organisation: 联合国
nx word in Latin or other foreign letters: GDP
nz other proper noun, such as a brand or a people: 汉族
o imitation of a sound: 哗啦
p preposition: 在, 把, 被
q measure word: 个, 位, 公里
r pronoun or demonstrative: 我们, 这
Rg bound morpheme that acts as a pronoun
s word for a kind of place: 国内, 海上
t word for a time or a date: 今天, 3月
Tg bound morpheme that names a time: 晚, 春
u structural or aspect particle: 的, 了, 等
v verb: 有, 参观
vd verb used as an adverbial: 持续 in 持续增长
Vg bound morpheme that acts as a verb
vn verb used as a noun or as a noun's modifier: 发展 in 经济发展
vvn a slip for vn in the People's Daily corpus
w punctuation mark
x character that is no morpheme, or an unknown item
y particle of mood, at the end of a clause: 吗, 呢
Yg bound morpheme that acts as a particle of mood
z descriptive adjective, often doubled, that takes no 很: 雪白, 绿油油
`);

const GSD_TAGS = glossary(`
" quotation mark that may open or close
'' closing quotation mark
\`\` opening quotation mark
( opening bracket or title mark
) closing bracket or title mark
, comma, or another mark inside a sentence
. mark that ends a sentence
... ellipsis
/ slash, middle dot or other symbol
: colon or semicolon
ADD web or e-mail address
AS aspect particle: 了, 着, 过
BB marker of a passive or of a fronted object: 被, 把, 将
CC coordinating conjunction: 和, 或
CD numeral: 三, 第一
DEC 的 or 之 after a modifier
DEV 地 after an adverbial, or 得 before a complement
DT determiner: 这, 所有
EC comma between the items of a list: 、
FW foreign word
HYPH hyphen or dash
IN preposition or postposition: 在, 中
JJ adjective: 重要
LS number of an item in a list
MD modal verb: 会, 可以
NN common noun: 人口
NNB measure word or unit: 个, 年
NNP proper noun: 中国
PFA prefix that acts as an adjective: 副, 总
PFN prefix of a noun: 老, 小
PRD demonstrative or reflexive pronoun: 这里, 自己
PRP personal pronoun: 他, 她们
RB adverb, or a word that links clauses: 也, 不, 但
SFA suffix that makes an adjective: 式
SFN suffix that makes a noun: 者, 区
SFV suffix that makes a verb: 化
UH particle at the end of a clause, or an interjection: 呢, 而已
VC copula: 是, 为
VERB a slip for VV in the treebank
VV verb: 有, 使用
WP question word: 什么, 谁
`);

const UPOS_TAGS = glossary(`
ADJ adjective: 新, 重要
ADP preposition or postposition: 在, 从, 里
ADV adverb: 很, 不
AUX modal verb, copula, aspect particle or passive marker: 能, 是, 了, 被
CCONJ coordinating conjunction: 和, 或
DET determiner: 这, 每
INTJ interjection: 哎
NOUN common noun or measure word: 学生, 个
NUM numeral: 三, 28
PART particle, prefix or suffix: 的, 吗, 者
PRON pronoun: 我们, 自己
PROPN proper noun: 北京
PUNCT punctuation mark
SCONJ word that marks or links a clause: 如果, 但, and 的 after a relative clause
SYM symbol: +, $
VERB verb: 有, 参观
X anything else, mostly foreign words
`);

const RELATIONS = glossary(`
acl clause that modifies a noun; also 等 and words of position after a noun
acl:relcl relative clause: 写 in 他写的文章
advcl clause that gives the time, cause, condition or manner of another
advmod adverb that modifies its head: 很 in 很冷
amod adjective that modifies a noun: 新 in 新图书馆
appos noun phrase that renames or explains the one before it
aux modal verb or aspect particle: 能够, 了
aux:pass passive marker: 被
case preposition, postposition or 的 that marks a noun phrase: 在 in 在北京
cc coordinating conjunction, under the conjunct that follows it: 和
ccomp clause with its own subject that serves as an object
clf measure word, under its numeral or determiner: 位 in 三位老师
compound part of a compound word
compound:ext 得 before a complement of extent
conj later conjunct, under the first: 科技 in 教育和科技
cop copula, under the predicate: 是
csubj clause that serves as a subject
csubj:pass clause that serves as the subject of a passive
dep dependent of no clearer kind
det determiner or possessive pronoun: 这 in 这家工厂
discourse interjection or particle that conveys an attitude: 了, 而已
discourse:sp particle at the end of a sentence: 吗, 呢
dislocated topic or afterthought outside the core of the clause
expl pronoun that fills a slot and refers to nothing
fixed later word of a fixed expression
flat later word of an expression that has no head
flat:foreign later word of a foreign phrase
flat:name later part of a name
goeswith later part of a word that was wrongly divided
iobj indirect object: 他 in 给他一本书
list later item of a list
mark word that marks or links a clause: 如果, 但
mark:adv 地 after an adverbial
mark:rel 的 after a relative clause or an adjective
nmod noun phrase that modifies a noun: 外国 in 外国学生
nmod:tmod noun phrase that gives a time: 昨天
nsubj noun phrase that serves as a subject
nsubj:pass subject of a passive
nummod numeral that counts a noun: 三 in 三位老师
obj direct object: 学生 in 有学生
obl noun phrase, mostly with a preposition, that modifies a verb: 北京 in 在北京参观
obl:agent the doer in a passive, after 被
obl:patient object moved before the verb by 把 or 将
orphan dependent whose head was left out
parataxis clause set beside another with no word to link them
punct punctuation mark
reparandum words that the speaker goes on to correct
root head of the whole sentence
vocative the person addressed
xcomp clause that completes a verb and shares its subject or object: 维护 in 同意维护
`);

/** The tags with which the coordination model marks spans. */
export const SPAN_TAGS = glossary(`
B first word of a span
F second word
G third word
I fourth word
M any later word but the last
E last word of a span
S word outside any span
`);

/** Explains the tags of a tag set, if nearly all belong to one of the two known standards. */
export function xposExplainer(tags: readonly string[]): { standard?: string; explain(tag: string): string | undefined } {
  const standards = [['Peking University', PKU_TAGS], ['UD Chinese GSD', GSD_TAGS]] as const;
  const [standard, meanings] = standards.find(([, known]) => tags.filter((tag) => known.has(tag)).length >= 0.8 * tags.length) ?? [];
  return { standard, explain: (tag) => meanings?.get(tag) };
}

export const explainUpos = (tag: string): string | undefined => UPOS_TAGS.get(tag);

export function explainRelation(deprel: string): string | undefined {
  const base = baseRelation(deprel);
  return RELATIONS.get(deprel) ?? (RELATIONS.has(base) ? `a subtype of ${base}, ${RELATIONS.get(base)}` : undefined);
}
