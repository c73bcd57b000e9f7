import { loadLayers } from '../nn/engine.js';
import type { Layers, Scores } from '../nn/layers.js';
import { argMax } from '../nn/losses.js';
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

// A head this far below a word's best coarse score is about 1% as likely, and is not scored in full.
const MARGIN = 4.5;
// What a pruned arc pays. It is chosen only where the candidates make no tree, or a very poor one.
const PRUNED_COST = 2;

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
  if (arcScores.length < n * n) arcScores = new Float64Array(2 * n * n);
  const scores = arcScores;
  const greedy: number[] = [];
  for (let word = 0, row = from; row < to; word++, row++) {
    let lowest = Infinity;
    for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) lowest = Math.min(lowest, fine[arc]);
    const pruned = lowest - PRUNED_COST;
    for (let head = 0; head < n; head++) scores[word * n + head] = (coarse ? coarse.values[row * coarse.stride + head] : 0) + pruned;
    for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) scores[word * n + arcs.heads[arc] - from] += fine[arc] - pruned;
    greedy.push(argMax(scores, word * n, n));
  }
  // Each word's best head often makes a tree already, and then no other tree can beat it.
  return isProjectiveTree(greedy) ? greedy : DECODERS[config.decoder](scores, n);
}
