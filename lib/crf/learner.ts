import type { Part } from '../pack/part.js';
import type { Random } from '../random.js';
import { likelihoodLoss, perceptronLoss, viterbi, type Chain, type ChainGradient } from './chain.js';
import type { Features } from './features.js';
import type { CrfWeights, Decoder } from './model.js';
import type { CrfSettings } from './settings.js';
import { SQUARES, WeightTable, WEIGHTS } from './weight-table.js';

const LOSSES = { likelihood: likelihoodLoss, perceptron: perceptronLoss };
// AdaGrad's starting sum. It keeps the few errors of a rare feature from becoming a large weight.
const FIRST_SQUARES = 30;
// Squared gradients at a position: below the first nothing is updated, and below the second no new feature is stored.
const WORTH_UPDATING = 1e-5;
const WORTH_STORING = 0.01;
const MAX_FEATURES_IN_TRAINING = 4_900_000;
const INT8_LIMIT = 127;

/** Online training of a linear-chain CRF by AdaGrad, with few epochs and randomly dropped features in place of a penalty. */
export class CrfLearner implements Decoder {
  private readonly chain: Chain & { transitions: Float32Array };
  private readonly transitionSquares: Float32Array;
  private readonly table: WeightTable;
  private readonly gradient: ChainGradient;
  private emissions = new Float64Array(0);

  /** `legal` is 0 for each legal step and -Infinity for the others, shaped as a `Chain`'s transitions. */
  constructor(legal: Float32Array, private readonly settings: CrfSettings) {
    const tagCount = Math.sqrt(legal.length) - 1 | 0;
    this.chain = { tagCount, transitions: legal.slice() };
    this.transitionSquares = new Float32Array(legal.length).fill(FIRST_SQUARES);
    this.table = new WeightTable(tagCount, MAX_FEATURES_IN_TRAINING);
    this.gradient = { emissions: new Float64Array(0), transitions: new Float64Array(legal.length) };
  }

  decode(features: Features): number[] {
    return viterbi(this.chain, this.score(features), features.length);
  }

  /** One step on one sequence, which changes `features`. Returns its loss. */
  learn(features: Features, gold: ArrayLike<number>, rate: number, random: Random): number {
    const { dropout, objective } = this.settings;
    const { amounts } = features;
    for (let at = features.length * features.count - 1; dropout > 0 && at >= 0; at--) {
      amounts[at] *= Number(random() >= dropout) / (1 - dropout);
    }
    const emissions = this.score(features);
    this.gradient.transitions.fill(0);
    const loss = LOSSES[objective](this.chain, emissions, gold, this.gradient);
    this.updateFeatures(features, rate);
    this.gradient.transitions.forEach((slope, step) => {
      this.transitionSquares[step] += slope * slope;
      this.chain.transitions[step] -= (rate * slope) / Math.sqrt(this.transitionSquares[step]);
    });
    return loss;
  }

  save(): Part['arrays'] {
    return { rows: this.table.save(), transitions: this.chain.transitions, transitionSquares: this.transitionSquares };
  }

  restore({ rows, transitions, transitionSquares }: Part['arrays']): void {
    this.table.restore(rows as Int32Array);
    this.chain.transitions.set(transitions);
    this.transitionSquares.set(transitionSquares);
  }

  /** The `maxFeatures` features that matter most, in 8 bits. */
  finish(): CrfWeights {
    const { cells, keys } = this.table;
    const { tagCount, transitions } = this.chain;
    const rows = this.strongestRows();
    const weights = new Float32Array(rows.length * tagCount);
    rows.forEach((row, index) => weights.set(cells.subarray(row + WEIGHTS, row + WEIGHTS + tagCount), index * tagCount));
    const scale = INT8_LIMIT / weights.reduce((top, weight) => Math.max(top, Math.abs(weight)), 1e-6);
    return {
      featureKeys: rows.map((row) => keys[row]),
      featureWeights: new Int8Array(weights.map((weight) => Math.round(weight * scale))),
      transitions: transitions.map((score) => score * scale),
    };
  }

  /** Dropping a feature costs about its squared weights times the loss's curvature, which the squared gradients estimate. */
  private strongestRows(): Int32Array {
    const { cells, keys, stride } = this.table;
    const rows = this.table.usedRows();
    const costs = new Float32Array(rows.length);
    rows.forEach((row, index) => {
      for (let cell = row + WEIGHTS; cell < row + stride; cell++) costs[index] += cells[cell] ** 2 * cells[row + SQUARES];
    });
    const highestDropped = costs.toSorted()[rows.length - this.settings.maxFeatures - 1] ?? 0;
    // Sorted by key, so that the result does not depend on how the table grew.
    return rows.filter((_, index) => costs[index] > highestDropped).sort((a, b) => keys[a] - keys[b]);
  }

  private score({ length, count, keys, amounts }: Features): Float64Array {
    const { table, table: { cells }, chain: { tagCount } } = this;
    if (this.emissions.length < length * tagCount) {
      this.emissions = new Float64Array(2 * length * tagCount);
      this.gradient.emissions = new Float64Array(this.emissions.length);
    }
    const emissions = this.emissions.fill(0, 0, length * tagCount);
    for (let feature = 0, at = 0; feature < count; feature++) {
      for (let row = 0; row < length * tagCount; row += tagCount, at++) {
        const amount = amounts[at];
        if (amount === 0) continue;
        const first = table.find(keys[at]) + WEIGHTS;
        for (let tag = 0; tag < tagCount; tag++) emissions[row + tag] += amount * cells[first + tag];
      }
    }
    return emissions;
  }

  private updateFeatures({ length, count, keys, amounts }: Features, rate: number): void {
    const { table, gradient: { emissions: slopes }, chain: { tagCount } } = this;
    table.reserve(length * count);
    const { cells } = table;
    for (let position = 0; position < length; position++) {
      let error = 0;
      for (let tag = 0; tag < tagCount; tag++) error += slopes[position * tagCount + tag] ** 2;
      if (error < WORTH_UPDATING) continue;
      for (let at = position; at < length * count; at += length) {
        const amount = amounts[at];
        if (amount === 0) continue;
        const row = error < WORTH_STORING ? table.find(keys[at]) : table.claim(keys[at], FIRST_SQUARES);
        if (row < 0 || cells[row + SQUARES] === 0) continue;
        const step = (rate * amount) / Math.sqrt((cells[row + SQUARES] += error * amount * amount));
        for (let tag = 0; tag < tagCount; tag++) cells[row + WEIGHTS + tag] -= step * slopes[position * tagCount + tag];
      }
    }
  }
}
