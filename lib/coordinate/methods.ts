// The paper's tables of base and combined templates are lost. BASE is 18 templates over a window of two words, as in the
// work that it follows, and a combination is the union of its parts. The other blocks are as the paper prints them.
const BASE = [
  'W-i, W, W+i (i=1,2)', 'P-i, P, P+i (i=1,2)',
  'W-1|W; W|W+1; W|P', 'P-2|P-1; P-1|P; P|P+1; P+1|P+2; P-1|P|P+1',
];
const LENGTH = ['W|P|WL-2; W|P|WL-1; P|WL-1|WL-2; P|P-1|WL-1'];
const CONJUNCTION = ['C-i, C, C+i (i=1,2); W|P|C-1; P|C-1|C-2; P|P+1|C-1'];
const CILIN = ['SC-i|SC|SC+i (i=1,2); W|P|SC-1'];
const EMBEDDING = ['emb-i|emb|emb+i (i=1,2); W|emb+2; W|P-1|emb-2'];
const BINARY = ['Bi-2|Bi-1|Bi; W|P-1|Bi-2'];
const CLUSTER = ['clu-2|clu-1|clu; W|P-1|clu-2'];
const SIMILAR = ['sim-2|sim-1|sim; sim|sim+1|sim+2; W|P-1|sim-2'];

// Beyond the paper: see sides.ts.
const WINDOW = [
  'W-i, W, W+i (i=1,2)', 'P; P-2|P-1; P-1|P; P|P+1; P+1|P+2; P-1|P|P+1',
  'W-1|W; W|W+1; W-1|P; P|W+1; P-1|W; W|P+1; LC|P; LC+1|P+1; LC-1|P-1',
];
const SIDES = [
  'Rconj|Rdist; Rword|P; Rtag|P|P-1; Rrun|Rtag; Rrun|P-1; Rfar|P|Rdist; Rmatch|Rbest|Rtag; Rmatch|Rconj|P-1',
  'Recho|Rdist|Rsize; Rhas|Racross|P; Rhas|W-1; Rhas|W; Rbest|Rhas|Rmatch-1; Rsize|Rconj|Lconj|Rmatch; Rnear|Rtag|P|Rhas',
  'Lconj|Ldist; Lword|P; Ltag|P|P+1; Lrun|Ltag; Lrun|P+1; Lfar|P|Ldist; Lmatch|Lbest|Ltag; Lmatch|Lconj|P+1',
  'Lecho|Ldist|Lsize; Lhas|Lacross|P; Lhas|W+1; Lhas|W; Lbest|Lhas|Lmatch+1; Lsize|Rconj|Lconj|Lmatch; Lnear|Ltag|P|Lhas',
  'Rconj|Lconj|W; Rhas|Lhas|Lconj|Rconj',
];
const VECTOR_SIDES = ['Rcos|Rmatch; Rcos|Rcos-1|Rbest; Lcos|Lmatch; Lcos|Lcos+1|Lbest', 'clu; clu-1; clu+1'];

const withBase = (...blocks: string[][]): { templates: string[] } => ({ templates: [...BASE, ...blocks.flat()] });

export const DEFAULT_TEMPLATES = [...WINDOW, ...SIDES];
/** What the default becomes when the settings name word vectors. */
export const DEFAULT_VECTOR_TEMPLATES = [...DEFAULT_TEMPLATES, ...VECTOR_SIDES];

/** Named settings for the coordination CRF. A recipe's own settings go on top. */
export const COORDINATE_METHODS: Record<string, Record<string, unknown>> = {
  'crf': {},
  // The paper's best system: everything but Cilin and the raw vector, from 50 CBOW dimensions and 3,000 clusters, and one layer.
  'paper': { ...withBase(LENGTH, CONJUNCTION, BINARY, CLUSTER, SIMILAR), clusters: 3000, layers: 1 },
  'base': withBase(),
  'length': withBase(LENGTH),
  'conjunction': withBase(CONJUNCTION),
  'cilin': withBase(CILIN),
  'linguistic': withBase(LENGTH, CONJUNCTION),
  'embedding': withBase(EMBEDDING),
  'binary': withBase(BINARY),
  'cluster': { ...withBase(CLUSTER), clusters: 3000 },
  'similar': withBase(SIMILAR),
  'unsupervised': { ...withBase(BINARY, CLUSTER, SIMILAR), clusters: 3000 },
  'all': { ...withBase(LENGTH, CONJUNCTION, CILIN, EMBEDDING, BINARY, CLUSTER, SIMILAR), clusters: 3000 },
};
