import { sentenceOfWords } from '../formats/spacing.js';
import type { Pack } from '../pack/pack.js';
import { formsOf, type Sentence, type TextRecord } from '../record.js';
import { STAGE_NAMES, type ModelOptions, type Stage, type StageName } from '../stage.js';
import { checkModelOptions, loadStage } from '../stages.js';
import type { AnnotatedFile } from './annotated-file.js';
import { clausesOf } from './clauses.js';
import { score, type Group, type MeasureName, type ScoreOptions, type Scores } from './measures.js';

const BATCH_RECORDS = 256;

type WordTest = ScoreOptions['isKnown'];

/** Scores by what the system was given. */
export interface Evaluation {
  raw?: Scores;
  goldWords?: Scores;
  /** The gold words of mark-free clauses, each as a sentence. */
  clauses?: Scores;
  /** Another tool's output. */
  system?: Scores;
}

export function evaluateSystem(gold: AnnotatedFile, system: AnnotatedFile, isKnown?: WordTest): Evaluation {
  const placeOf: ScoreOptions['placeOf'] = (sentence) =>
    [gold, system].flatMap(({ records }) => records).find((record) => record.sentences!.includes(sentence))?.place;
  return { system: score(gold.sentences, system.sentences, { isKnown, placeOf }) };
}

/** Runs the stages whose results gold can judge: on its raw text, on its words, and on its clauses. */
export async function evaluatePack(gold: AnnotatedFile, options: ModelOptions, isKnown?: WordTest): Promise<Evaluation> {
  const { pack } = checkModelOptions(options);
  if (!isKnown && pack.parts.segment) isKnown = (await import('../segment/bilstm/cutter.js')).knownWords(pack);
  const later = new Map<StageName, Stage>();
  for (const name of stagesToJudge(gold.sentences, pack)) later.set(name, await loadStage(name, options));

  // Only these two formats record the spacing of the original; in the others a space would give a word boundary away.
  const keepsText = gold.format === 'conllu' || gold.format === 'jsonl';
  const texts = gold.records.map(({ text, place, sentences }) =>
    ({ text: keepsText ? text : sentences!.flatMap(formsOf).join(''), place }));
  const fromText = run([await loadStage('segment', options), ...later.values()], texts);
  const evaluation: Evaluation = { raw: score(gold.sentences, fromText, { isKnown }) };
  if (later.size === 0) return evaluation;

  const keepWords = await loadStage('segment', { ...options, sentencePerLine: true });
  const fromWords = (sentences: Sentence[], stages: Stage[]): Scores =>
    score(sentences, run([keepWords, ...stages], sentences.map(wordsAlone)), { isKnown });
  evaluation.goldWords = without(['words', 'unseenWords'], fromWords(gold.sentences, [...later.values()]));

  const clauses = later.has('split') ? gold.sentences.flatMap(clausesOf) : [];
  later.delete('attach');
  if (clauses.length === 0) return evaluation;
  evaluation.clauses = without(['words', 'unseenWords', 'xpos', 'upos'], fromWords(clauses, [...later.values()]));
  return evaluation;
}

function stagesToJudge(gold: readonly Sentence[], pack: Pack): StageName[] {
  const has = (key: keyof Sentence): boolean => gold.some((sentence) => sentence[key] !== undefined);
  const coordinate = has('coordinations') || has('gapDepths');
  const tag = has('xpos') || has('upos') || coordinate || has('heads');
  const wanted = { segment: false, tag, coordinate, split: has('gapDepths'), attach: has('heads') };
  return STAGE_NAMES.filter((name) => wanted[name] && pack.parts[name]);
}

function wordsAlone(gold: Sentence, index: number): TextRecord {
  const sentence = sentenceOfWords(formsOf(gold));
  return { text: sentence.text, place: { fileNumber: 1, line: index + 1 }, sentences: [sentence] };
}

function run(stages: Stage[], records: TextRecord[]): Sentence[] {
  for (let at = 0; at < records.length; at += BATCH_RECORDS) {
    const batch = records.slice(at, at + BATCH_RECORDS);
    for (const stage of stages) stage(batch);
  }
  return records.flatMap((record) => record.sentences!);
}

/** Drops the measures that a run is not about. */
function without(names: MeasureName[], scores: Scores): Scores {
  for (const group of [scores, scores.withUnseen, scores.withoutUnseen] as (Group | undefined)[]) {
    for (const name of names) delete group?.figures[name];
  }
  return scores;
}
