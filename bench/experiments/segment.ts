import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scoreStage, trainInto, withScratchPack, type Contestant } from '../../lib/compare/trial.js';
import type { Figures } from '../../lib/eval/measures.js';
import { wordsIn } from '../../lib/nn/word-inputs.js';
import { formsOf, type Sentence } from '../../lib/record.js';
import { buildFold } from '../../lib/text/fold.js';
import { FileCorpus } from '../../lib/train/corpus.js';
import { intakeFor } from '../../lib/train/intake.js';
import { methodFor } from '../../lib/train/methods.js';
import { table } from '../report.js';
import { claimsTable, counted, keptRun, readAll, singleRunClaim, type Section } from './page.js';

const EPOCHS = 5;
const NOISE = 0.2;
const SYSTEMS: [label: string, inPaper: string, Contestant][] = [
  ['BiLSTM, all features', '0', { method: 'paper', settings: { epochs: EPOCHS } }],
  ['Structured perceptron, all features', '−0.28', { method: 'perceptron', settings: { epochs: EPOCHS } }],
  ['BiLSTM, unigrams alone', '−1.65', { method: 'unigram', settings: { ...methodFor('segment', 'paper').settings, epochs: EPOCHS } }],
];

type Trial = 'news' | 'wikipedia' | 'ownLexicon' | 'termLists';

export const segmentSection: Section = async (data) => {
  const fold = await buildFold();
  const sentencesOf = (file: string): Promise<Sentence[]> =>
    withScratchPack(fold, async (pack) => new FileCorpus([{ file: join(data, file), repeat: 1 }], await intakeFor('segment', pack, 'corpus')).all());
  const [train, news] = [await sentencesOf('pku/199801-train.txt.gz'), await sentencesOf('pku/199801-dev.txt.gz')];
  const wikipedia = await readAll(data, 'ud/coarse-dev.conllu.gz');
  const domainWords = [...new Set((await readAll(data, 'ud/coarse-train.conllu.gz')).flatMap(formsOf))].filter((word) => /^\p{sc=Han}{2,}$/u.test(word));
  const termLists = readdirSync(join(data, 'lexicon/thuocl')).map((file) => join(data, 'lexicon/thuocl', file));

  const results: Record<Trial, Figures>[] = [];
  for (const [label, , contestant] of SYSTEMS) {
    results.push(await keptRun(`segment: ${label}`, contestant, train, () => withScratchPack(fold, async (pack) => {
      await trainInto(pack, 'segment', contestant, train);
      const ownLexicon = join(pack.folder, 'lexicon.txt');
      writeFileSync(ownLexicon, domainWords.join('\n'));
      const scored = async (gold: Sentence[], lexicon?: string | string[]): Promise<Figures> => (await scoreStage(pack, 'segment', gold, train, { lexicon })).figures;
      return { news: await scored(news), wikipedia: await scored(wikipedia), ownLexicon: await scored(wikipedia, ownLexicon), termLists: await scored(wikipedia, termLists) };
    })));
  }
  const [full, perceptron, unigram] = results;
  const f1 = ({ words }: Figures): number => words!.f1;
  const cells = (figures: Figures): string[] => [f1(figures).toFixed(2), figures.unseenWords!.recall.toFixed(1)];

  return [
    '## Words',
    `One run each, of ${EPOCHS} epochs on People's Daily of January 1998 (${counted(wordsIn(train))} words), scored on its development set. The paper trains on eight times as much, with microblogs. Our copy lacks its table, and its text gives only the differences.`,
    table(['System', 'Method', 'Word F1', 'Recall of unseen words', "Paper's F1, less its best"],
      SYSTEMS.map(([label, inPaper, { method }], index) => [label, `\`${method}\``, ...cells(results[index].news), inPaper])),
    "For another domain, the first system reads Wikipedia with a `--lexicon`. The sentences are GSDSimp's development set; their joins into Peking University's words are model-labelled.",
    table(['Lexicon', 'Word F1', 'Recall of unseen words'], [
      ['None', ...cells(full.wikipedia)],
      [`The ${counted(domainWords.length)} words of that treebank's training set`, ...cells(full.ownLexicon)],
      ["THUOCL's term lists, which follow no word standard", ...cells(full.termLists)],
    ]),
    `A difference within ${NOISE} of F1 is taken to show nothing.`,
    claimsTable([
      singleRunClaim('Hand-made features help the BiLSTM', '+1.65', f1(full.news) - f1(unigram.news), NOISE),
      singleRunClaim('On the same features, the BiLSTM beats the perceptron', '+0.28', f1(full.news) - f1(perceptron.news), NOISE),
      singleRunClaim('The perceptron beats the BiLSTM on unigrams', '+1.37', f1(perceptron.news) - f1(unigram.news), NOISE),
      singleRunClaim("A domain's lexicon adapts the model: words to the same standard", 'Not measured', f1(full.ownLexicon) - f1(full.wikipedia), NOISE),
      singleRunClaim("A domain's lexicon adapts the model: term lists", 'Not measured', f1(full.termLists) - f1(full.wikipedia), NOISE),
    ]),
  ];
};
