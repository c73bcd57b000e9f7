import { loadLayers } from '../nn/engine.js';
import type { Layers, Scores } from '../nn/layers.js';
import type { QuantisedWeights } from '../nn/weights.js';
import { WordInputs, type WordBatch } from '../nn/word-inputs.js';
import type { Pack } from '../pack/pack.js';
import type { Sentence } from '../record.js';
import type { Annotator, EngineName } from '../stage.js';
import { eisner } from './eisner.js';
import { maximumSpanningTree } from './mst.js';
import { Arcs, ArcScorer, type ParserConfig } from './network.js';
import { isProjectiveTree } from './projective.js';

export const DECODERS = { eisner, mst: maximumSpanningTree };

// A head this far below a word's best coarse score is not scored in full. Wider margins gain nothing on development data.
const MARGIN = 2;
// What a pruned arc pays. It is chosen only where the candidates make no tree, or a very poor one.
const PRUNED_COST = 2;
// Eisner's algorithm leaves out the arcs this far below, and is given more of them only if the rest make no tree.
const FALLBACK_MARGIN = 6;

let arcScores = new Float64Array(0);

export function parser(layers: Layers, config: ParserConfig, inputs: WordInputs): Annotator {
  return (sentences) => inputs.eachBatch(layers, sentences, (batch, words) => parseBatch(layers, config, batch, words));
}

export async function loadParser(pack: Pack, engine: EngineName): Promise<Annotator> {
  const part = pack.read<ParserConfig & QuantisedWeights['config']>('attach');
  return parser(await loadLayers(engine, part), part.config, new WordInputs(part, pack.fold));
}

function parseBatch(layers: Layers, config: ParserConfig, batch: Sentence[], words: WordBatch): void {
  const scorer = new ArcScorer(layers, config, words);
  const { arcs, firstArc } = scorer.candidates(MARGIN);
  const labelled = bestRelations(config, arcs, scorer.relationScores(arcs));
  // Arcs that were pruned, yet are in the tree, get their relations in a second, small pass.
  const lateArcs = new Arcs();
  const lateWords: [deprels: string[], word: number][] = [];

  batch.forEach((sentence, index) => {
    const [from, to] = [words.ranges[2 * index], words.ranges[2 * index + 1]];
    sentence.heads ??= bestTree(config, scorer.coarse, arcs, firstArc, labelled.scores, from, to)
      .map((head, word) => (head === word ? 0 : head + 1));
    const deprels = (sentence.deprels ??= new Array<string>(to - from).fill(''));
    sentence.heads.forEach((head, word) => {
      if (deprels[word]) return;
      const row = from + word;
      const headRow = head === 0 ? row : from + head - 1;
      let arc = firstArc[row];
      while (arc < firstArc[row + 1] && arcs.heads[arc] !== headRow) arc++;
      if (arc < firstArc[row + 1]) {
        deprels[word] = config.relations[labelled.relations[arc]];
      } else {
        lateArcs.add(row, headRow, from, to);
        lateWords.push([deprels, word]);
      }
    });
  });

  if (lateArcs.length === 0) return;
  const { relations } = bestRelations(config, lateArcs, scorer.relationScores(lateArcs));
  lateWords.forEach(([deprels, word], arc) => (deprels[word] = config.relations[relations[arc]]));
}

/** Each arc's best relation among those that it can have, and that relation's score. */
export function bestRelations(config: ParserConfig, arcs: Arcs, { values, stride }: Scores): { relations: Int32Array; scores: Float32Array } {
  const relations = new Int32Array(arcs.length);
  const scores = new Float32Array(arcs.length);
  for (let arc = 0; arc < arcs.length; arc++) {
    const choices = arcs.heads[arc] === arcs.dependents[arc] ? config.rootRelations : config.otherRelations;
    let best = -Infinity;
    for (let index = 0; index < choices.length; index++) {
      if (values[arc * stride + choices[index]] <= best) continue;
      best = values[arc * stride + choices[index]];
      relations[arc] = choices[index];
    }
    scores[arc] = best;
  }
  return { relations, scores };
}

/** The heads, from 0, of the sentence in the rows `from` up to `to`. */
function bestTree(
  config: ParserConfig, coarse: Scores | undefined, arcs: Arcs, firstArc: number[], fine: Float32Array, from: number, to: number,
): number[] {
  const n = to - from;
  const coarseScore = (row: number, head: number): number => (coarse ? coarse.values[row * coarse.stride + head] : 0);
  const arcScore = (arc: number): number => fine[arc] + coarseScore(arcs.dependents[arc], arcs.heads[arc] - from);

  // Each word's best head often makes a tree already, and then no other tree can beat it.
  const greedy: number[] = [];
  for (let row = from; row < to; row++) {
    let best = firstArc[row];
    for (let arc = best + 1; arc < firstArc[row + 1]; arc++) if (arcScore(arc) > arcScore(best)) best = arc;
    greedy.push(arcs.heads[best] - from);
  }
  if (isProjectiveTree(greedy)) return greedy;

  if (arcScores.length < n * n) arcScores = new Float64Array(2 * n * n);
  for (let margin = config.decoder === 'eisner' ? FALLBACK_MARGIN : Infinity; ; margin *= 2) {
    for (let row = from, cell = 0; row < to; row++, cell += n) {
      let lowest = Infinity;
      for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) lowest = Math.min(lowest, fine[arc]);
      const floor = coarseScore(row, greedy[row - from]) - margin;
      for (let head = 0; head < n; head++) {
        const score = coarseScore(row, head);
        arcScores[cell + head] = score >= floor ? score + lowest - PRUNED_COST : -Infinity;
      }
      for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) arcScores[cell + arcs.heads[arc] - from] = arcScore(arc);
    }
    const heads = DECODERS[config.decoder](arcScores, n);
    if (heads) return heads;
  }
}
