import { encode, windowed, type EncoderShape } from '../nn/blocks.js';
import type { Cell, Layers, Matrix, Ranges, Scores } from '../nn/layers.js';
import type { WordBatch, WordInputConfig } from '../nn/word-inputs.js';
import type { GapChooser, Rows } from './top-down.js';

export interface RnnIntConfig extends WordInputConfig {
  learner: 'rnn-int';
  /** Neighbours on each side that join a word's input. */
  window: number;
  /** Layers over the whole sentence, beneath RNN-INT. The paper has none. */
  encoder: EncoderShape;
  /** The width that RNN-INT's input is narrowed to. 0 leaves it as it is. */
  readerInput: number;
  readerUnits: number;
  readerCell: Cell;
  /** Each constituent is read as a sentence of its own, as in the paper. */
  isolated: boolean;
}

/** One RNN's pass over a constituent. Its term for the gap after row r is at `(r + offset) * scores.stride`. */
export interface Reading {
  scores?: Scores;
  offset: number;
}

export interface Constituent extends Rows {
  /** Of the words to each gap's left, and of those to its right. */
  left: Reading;
  right: Reading;
}

/** Collects the passes that one direction's RNN has to make, and makes them together. */
class Reader {
  private ranges: Ranges = [];
  private readings: Reading[] = [];
  private rows = 0;
  private readonly run: (ranges: Ranges) => Matrix;

  constructor(private readonly layers: Layers, config: RnnIntConfig, x: Matrix, private readonly side: 'left' | 'right') {
    this.run = layers.recurrent(side, x, { units: config.readerUnits, cell: config.readerCell, backward: side === 'right' });
  }

  request(from: number, to: number): Reading {
    // The last word is to no gap's left, and the first to no gap's right.
    if (this.side === 'left') this.ranges.push(from, to - 1);
    else this.ranges.push(from + 1, to);
    const reading = { scores: undefined, offset: this.rows - from };
    this.rows += to - from - 1;
    this.readings.push(reading);
    return reading;
  }

  flush(): void {
    if (this.rows === 0) return;
    const scores = this.layers.read(this.layers.dense(`${this.side}.score`, this.run(this.ranges), 1));
    for (const reading of this.readings) reading.scores = scores;
    [this.ranges, this.readings, this.rows] = [[], [], 0];
  }
}

/** RNN-INT over one batch. A constituent's readings have their scores after the next `flush`. */
export class GapScorer implements GapChooser<Constituent> {
  readonly sentences: Constituent[] = [];
  private readonly left: Reader;
  private readonly right: Reader;

  constructor(private readonly layers: Layers, config: RnnIntConfig, { lookups, ranges }: WordBatch) {
    const states = encode(layers, windowed(layers, layers.embed(lookups), ranges, config.window), ranges, config.encoder);
    const x = config.readerInput > 0 ? layers.dense('narrow', states, config.readerInput) : states;
    this.left = new Reader(layers, config, x, 'left');
    this.right = new Reader(layers, config, x, 'right');
    for (let at = 0; at < ranges.length; at += 2) {
      const [from, to] = [ranges[at], ranges[at + 1]];
      if (to - from > 2) this.sentences.push({ from, to, left: this.left.request(from, to), right: this.right.request(from, to) });
    }
  }

  /** Each side keeps one of its parent's readings, which halves the work. */
  split({ from, to, left, right }: Constituent, gap: number, open: Constituent[]): void {
    const middle = gap + 1;
    if (middle - from > 2) open.push({ from, to: middle, left, right: this.right.request(from, middle) });
    if (to - middle > 2) open.push({ from: middle, to, left: this.left.request(middle, to), right });
  }

  flush(): void {
    this.left.flush();
    this.right.flush();
  }

  prepare(): void {
    this.layers.scope(() => this.flush());
  }

  score({ left, right }: Constituent, gap: number): number {
    return left.scores!.values[(gap + left.offset) * left.scores!.stride] + right.scores!.values[(gap + right.offset) * right.scores!.stride];
  }

  addGradient({ left, right }: Constituent, gap: number, slope: number): void {
    left.scores!.gradient[(gap + left.offset) * left.scores!.stride] += slope;
    right.scores!.gradient[(gap + right.offset) * right.scores!.stride] += slope;
  }
}
