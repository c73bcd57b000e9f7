import { GATES, runsOf, type Layers, type Lookup, type Matrix, type Ranges, type RecurrentShape, type Scores } from '../layers.js';
import type { QuantisedWeights } from '../weights.js';
import { strideOf, type Machine } from './machine.js';
import { WeightStore, type Projection, type Table } from './weight-store.js';

/** A matrix in the kernels' memory. */
interface Block extends Matrix {
  address: number;
  stride: number;
}

/** Table rows that have not been copied out: the layer above can often use their products instead. */
interface Embedded extends Matrix {
  pieces: { table: Table; ids: number }[];
}

/** How a layer takes its input: one product for the wide part, plus a projected row for each small table. */
interface InputPlan {
  panels: number;
  projections: (Projection | undefined)[];
}

const NO_GRADIENT = new Float32Array(0);
const isEmbedded = (x: Matrix): x is Embedded => 'pieces' in x;
const counting = (from: number, count: number): number[] => Array.from({ length: count }, (_, index) => from + index);

/** Runs quantised weights on the SIMD kernels. */
export class WasmLayers implements Layers {
  private readonly store: WeightStore;
  private readonly machine: Machine;
  private readonly plans = new Map<string, InputPlan>();
  private readonly statePanels = new Map<string, number>();

  constructor(weights: QuantisedWeights) {
    this.store = new WeightStore(weights);
    this.machine = this.store.machine;
  }

  embed(lookups: Lookup[]): Matrix {
    return embedded(lookups[0].ids.length, lookups.map(({ table, ids }) => ({
      table: this.store.tables.get(table)!,
      ids: this.machine.integers(ids),
    })));
  }

  dense(name: string, x: Matrix, width: number): Matrix {
    return this.project(name, x, width, 1);
  }

  recurrent(name: string, x: Matrix, { units, cell, backward }: RecurrentShape): (ranges: Ranges) => Matrix {
    const { machine } = this;
    const gates = GATES[cell];
    const inputs = this.project(name, x, units, gates);
    const weights = this.statePanels.get(name) ?? this.store.panels(name, counting(x.width, units), gates, false);
    this.statePanels.set(name, weights);
    return (ranges) => {
      const { runs, rows } = runsOf(ranges);
      const triples = new Int32Array(3 * (runs.length + 3));
      runs.forEach(({ from, out, length }, index) => {
        const first = backward ? length - 1 : 0;
        triples[3 * index] = from + first;
        triples[3 * index + 1] = out + first;
        triples[3 * index + 2] = length;
      });
      const out = this.block(rows, units);
      const [list, scratch] = [machine.integers(triples), machine.temporary(28 * out.stride)];
      machine.kernels.recur(out.address, out.stride, inputs.address, gates, weights, list, runs.length, backward ? -1 : 1, scratch);
      return out;
    };
  }

  concat(parts: Matrix[]): Matrix {
    const out = this.block(parts[0].rows, parts.reduce((width, part) => width + part.width, 0));
    let address = out.address;
    for (const part of parts) {
      const source = this.stored(part);
      this.machine.kernels.copyRows(address, out.stride, source.address, source.stride, 2 * part.width, 0, out.rows);
      address += 2 * part.width;
    }
    return out;
  }

  gather(x: Matrix, rows: ArrayLike<number>): Matrix {
    const { address, stride } = this.stored(x);
    const out = this.block(rows.length, x.width);
    this.machine.kernels.copyRows(out.address, stride, address, stride, stride, this.machine.integers(rows), out.rows);
    return out;
  }

  add(a: Matrix, b: Matrix): Matrix {
    return this.elementwise('add', [a, b]);
  }

  multiply(a: Matrix, b: Matrix): Matrix {
    return this.elementwise('multiply', [a, b]);
  }

  relu(x: Matrix): Matrix {
    return this.elementwise('relu', [x]);
  }

  tanh(x: Matrix): Matrix {
    return this.elementwise('tanhAll', [x]);
  }

  maxPool(x: Matrix, ranges: Ranges): Matrix {
    const out = this.block(ranges.length / 2, x.width);
    this.machine.kernels.maxOverRows(out.address, this.stored(x).address, out.stride, this.machine.integers(ranges), out.rows);
    return out;
  }

  read(x: Matrix): Scores {
    const { address, stride, rows } = this.stored(x);
    const floats = this.machine.temporary(2 * rows * stride);
    this.machine.kernels.toFloats(floats, address, rows * stride);
    return { values: this.machine.floatsAt(floats, (rows * stride) / 2), stride: stride / 2, gradient: NO_GRADIENT };
  }

  /** Padding is summed too, so `a` or `b` comes from `dense`, which pads with zeros. */
  readPairs(a: Matrix, b: Matrix, ranges: Ranges): Scores {
    const [left, right] = [this.stored(a), this.stored(b)];
    const { runs, rows } = runsOf(ranges);
    const width = runs[0].length;
    const floats = this.machine.temporary(4 * rows * width);
    for (const { from, length } of runs) {
      const offset = from * left.stride;
      this.machine.kernels.pairProducts(floats + 4 * from * width, width, left.address + offset, right.address + offset, left.stride, length);
    }
    return { values: this.machine.floatsAt(floats, rows * width), stride: width, gradient: NO_GRADIENT };
  }

  scope<Result>(work: () => Result): Result {
    const { top } = this.machine;
    try {
      return work();
    } finally {
      this.machine.top = top;
    }
  }

  private block(rows: number, width: number, stride = strideOf(width)): Block {
    return { rows, width, stride, address: this.machine.temporary((rows + 3) * stride) };
  }

  private stored(x: Matrix): Block {
    if (!isEmbedded(x)) return x as Block;
    // A product reads at least one vector, even when every table is projected.
    const out = this.block(x.rows, Math.max(x.width, 1));
    let address = out.address;
    for (const { table, ids } of x.pieces) {
      this.machine.kernels.embedRows(address, out.stride, table.address, table.columns, table.scale, ids, x.rows);
      address += 2 * table.columns;
    }
    return out;
  }

  private elementwise(kernel: 'add' | 'multiply' | 'relu' | 'tanhAll', inputs: Matrix[]): Block {
    const out = this.block(inputs[0].rows, inputs[0].width);
    this.machine.kernels[kernel](out.address, ...inputs.map((input) => this.stored(input).address), out.rows * out.stride);
    return out;
  }

  private project(name: string, x: Matrix, units: number, gates: number): Block {
    const { kernels } = this.machine;
    const out = this.block(x.rows, gates * units, gates * strideOf(units));
    const plan = this.plans.get(name) ?? this.planInput(name, x, gates, out.stride);
    const pieces = isEmbedded(x) ? x.pieces : [];
    const wide = this.stored(isEmbedded(x) ? embedded(x.rows, pieces.filter(({ table }) => !table.isProjected)) : x);
    kernels.product(out.address, out.stride, wide.address, wide.stride, out.rows, plan.panels);
    plan.projections.forEach((projection, index) => {
      if (projection) kernels.addProjectedRows(out.address, out.stride, pieces[index].ids, out.rows, ...projection);
    });
    return out;
  }

  private planInput(name: string, x: Matrix, gates: number, outStride: number): InputPlan {
    const { store } = this;
    const wideInputs = isEmbedded(x) ? [] : counting(0, x.width);
    let offset = 0;
    const projections = (isEmbedded(x) ? x.pieces : []).map(({ table }) => {
      const inputs = counting(offset, table.columns);
      offset += table.columns;
      if (table.isProjected) return store.projection(table, store.panels(name, inputs, gates, false), outStride);
      wideInputs.push(...inputs);
      return undefined;
    });
    const plan = { panels: store.panels(name, wideInputs, gates, true), projections };
    this.plans.set(name, plan);
    return plan;
  }
}

function embedded(rows: number, pieces: Embedded['pieces']): Embedded {
  return { rows, width: pieces.reduce((width, { table }) => width + table.columns, 0), pieces };
}
