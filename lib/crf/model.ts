import { KeyTable } from '../nn/key-table.js';
import { viterbi, type Chain } from './chain.js';
import type { Features } from './features.js';

/** A trained CRF as a pack stores it. All scores are in one unit, which decoding does not need to know. */
export type CrfWeights = {
  featureKeys: Int32Array;
  /** [feature][tag] */
  featureWeights: Int8Array;
  /** As in `Chain`. */
  transitions: Float32Array;
};

/** Gives the best tags of a sequence. */
export interface Decoder {
  decode(features: Features): number[];
}

export class CrfModel implements Decoder {
  private readonly chain: Chain;
  private readonly table: KeyTable;
  private readonly weights: Int8Array;
  private emissions = new Float64Array(0);

  constructor({ featureKeys, featureWeights, transitions }: CrfWeights) {
    this.chain = { tagCount: Math.sqrt(transitions.length) - 1 | 0, transitions };
    this.table = new KeyTable(featureKeys);
    this.weights = featureWeights;
  }

  decode({ length, count, keys, amounts }: Features): number[] {
    const { table, weights, chain: { tagCount } } = this;
    if (this.emissions.length < length * tagCount) this.emissions = new Float64Array(2 * length * tagCount);
    const emissions = this.emissions.fill(0, 0, length * tagCount);
    for (let feature = 0, at = 0; feature < count; feature++) {
      for (let row = 0; row < length * tagCount; row += tagCount, at++) {
        const first = (table.get(keys[at]) - 1) * tagCount;
        if (first < 0) continue;
        const amount = amounts[at];
        for (let tag = 0; tag < tagCount; tag++) emissions[row + tag] += amount * weights[first + tag];
      }
    }
    return viterbi(this.chain, emissions, length);
  }
}
