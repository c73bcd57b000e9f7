import type { Random } from '../../random.js';
import { ROOT } from '../../text/trie.js';
import { CUT, OPEN } from '../characters.js';
import type { TrainingCharacters } from '../training-text.js';
import { CLASS_COUNT, EDGE, firstGap, LANES, LONGEST_NGRAM } from './model.js';
import type { FastSettings } from './settings.js';
import type { Vocabulary } from './vocabulary.js';

/** A row holds a feature's weights, then AdaGrad's sum of squared gradients for each. */
export const ROW_SIZE = 2 * LANES;
const FREQUENCY_BANDS = 8;

// The rows of the features: classes, triples of classes, dictionary words by length and frequency, then the trie's nodes.
export const TRIPLE_ROWS = CLASS_COUNT;
const WORD_ROWS = TRIPLE_ROWS + CLASS_COUNT ** 3;
export const NODE_ROWS = WORD_ROWS + (LONGEST_NGRAM + 1) * FREQUENCY_BANDS;

export function wordRow(length: number, count: number): number {
  return WORD_ROWS + length * FREQUENCY_BANDS + Math.min(31 - Math.clz32(count), FREQUENCY_BANDS - 1);
}

/** Room before and after a sentence for the votes that fall outside it. */
const APRON = 8;
const NEGLIGIBLE_GRADIENT = 0.002;
const ADAGRAD_FLOOR = 0.1;

/** Logistic regression on each open gap, by AdaGrad, a sentence at a time. */
export class Learner {
  readonly rows: Float32Array;
  /** By node: whether it has lost its place in the model. */
  readonly pruned: Uint8Array;
  /** Pairs of row offset and first gap: the features of the current sentence. */
  private features = new Int32Array(0);
  private featureEnd = 0;
  private scores = new Float32Array(0);
  private loss = 0;
  private gapCount = 0;

  constructor(readonly vocabulary: Vocabulary, private readonly settings: FastSettings) {
    this.rows = new Float32Array((NODE_ROWS + vocabulary.trie.size) * ROW_SIZE);
    this.pruned = new Uint8Array(vocabulary.trie.size);
  }

  learn(characters: TrainingCharacters, rate: number, random: Random): void {
    const { bounds } = characters;
    for (let sentence = 0; sentence + 1 < bounds.length; sentence++) {
      const [start, end] = [bounds[sentence], bounds[sentence + 1]];
      if (this.scores.length < end - start + 2 * APRON) {
        this.scores = new Float32Array(2 * (end - start + APRON));
        this.features = new Int32Array(this.scores.length * 2 * (2 * LONGEST_NGRAM + 1));
      }
      this.findFeatures(characters, start, end, random);
      this.findGradients(characters, start, end);
      this.update(rate);
    }
  }

  /** The mean loss per gap since the last call. */
  takeLoss(): number {
    const mean = this.loss / Math.max(this.gapCount, 1);
    this.loss = this.gapCount = 0;
    return mean;
  }

  private findFeatures({ codes, gold }: TrainingCharacters, start: number, end: number, random: Random): void {
    const { trie, classes, wordCounts } = this.vocabulary;
    const { ngramDropout, wordDropout } = this.settings;
    const codeAt = (index: number): number => (index >= start && index < end ? codes[index] : EDGE);
    const isCut = (index: number): boolean => index === end || gold[index] === CUT;
    this.featureEnd = 0;

    for (let index = start - 1; index < end; index++) {
      const gap = index - start + APRON;
      if (index >= start) {
        const own = classes[codes[index]];
        this.addFeature(own, gap + firstGap(1));
        const triple = (classes[codeAt(index - 1)] * CLASS_COUNT + own) * CLASS_COUNT + classes[codeAt(index + 1)];
        this.addFeature(TRIPLE_ROWS + triple, gap + firstGap(1));
      }
      let staysInWord = index >= start && isCut(index);
      for (let length = 1, node = ROOT; length <= LONGEST_NGRAM && index + length <= end + 1; length++) {
        node = trie.child(node, codeAt(index + length - 1));
        if (node === ROOT) break;
        const isWordHere: boolean = staysInWord && isCut(index + length);
        staysInWord &&= !isWordHere;
        if (this.pruned[node]) continue;
        if (length === 1 || random() >= ngramDropout) this.addFeature(NODE_ROWS + node, gap + firstGap(length));
        // A word does not count its own occurrence. Else every word would be known, and the dictionary never wrong.
        const count = wordCounts[node] - Number(isWordHere);
        if (count > 0 && random() >= wordDropout) this.addFeature(wordRow(length, count), gap + firstGap(length));
      }
    }
  }

  private addFeature(row: number, gap: number): void {
    this.features[this.featureEnd++] = row * ROW_SIZE;
    this.features[this.featureEnd++] = gap;
  }

  /** Leaves each gap's gradient in `scores`. */
  private findGradients({ gaps, gold }: TrainingCharacters, start: number, end: number): void {
    const { features, scores, rows } = this;
    scores.fill(0, 0, end - start + 2 * APRON);
    for (let feature = 0; feature < this.featureEnd; feature += 2) {
      const row = features[feature];
      const gap = features[feature + 1];
      for (let lane = 0; lane < LANES; lane++) scores[gap + lane] += rows[row + lane];
    }
    for (let index = start - APRON, gap = 0; index < end + APRON; index++, gap++) {
      let gradient = 0;
      if (index >= start && index < end && gaps[index] === OPEN) {
        const sign = gold[index] === CUT ? 1 : -1;
        const wrong = 1 / (1 + Math.exp(sign * scores[gap]));
        this.loss -= Math.log(Math.max(1 - wrong, 1e-9));
        this.gapCount++;
        if (wrong > NEGLIGIBLE_GRADIENT) gradient = -sign * wrong;
      }
      scores[gap] = gradient;
    }
  }

  private update(rate: number): void {
    const { features, scores: gradients, rows } = this;
    for (let feature = 0; feature < this.featureEnd; feature += 2) {
      const row = features[feature];
      const gap = features[feature + 1];
      for (let lane = 0; lane < LANES; lane++) {
        const gradient = gradients[gap + lane];
        if (gradient === 0) continue;
        const squares = (rows[row + LANES + lane] += gradient * gradient);
        rows[row + lane] -= (rate * gradient) / Math.sqrt(squares + ADAGRAD_FLOOR);
      }
    }
  }
}
