import { ONE, type QuantisedWeights, type Shape } from '../weights.js';
import { Machine, strideOf } from './machine.js';

/** Tables of up to this many rows are multiplied through the layer above them once, not for every token. */
const PROJECTED_ROWS = 8192;
/** The products that are kept. So many characters make up all but one or two in a hundred of a text. */
const KEPT_ROWS = 2048;

export interface Table extends Shape {
  address: number;
  scale: number;
  isProjected: boolean;
}

/** The arguments that the `addProjectedRows` kernel ends with. */
export type Projection = [
  table: number, width: number, scale: number, widened: number, stride: number, weights: number, projected: number, ready: number, kept: number,
];

/** A network's weights in the layouts that the kernels read, each made at its first use. */
export class WeightStore {
  readonly machine: Machine;
  readonly tables = new Map<string, Table>();
  private readonly shapes: Record<string, Shape>;
  private readonly arrays: QuantisedWeights['arrays'] = {};

  constructor({ config, arrays }: QuantisedWeights) {
    this.shapes = config.shapes;
    this.machine = new Machine(roomFor(Object.values(config.shapes)));
    for (const [name, shape] of Object.entries(config.shapes)) {
      const values = arrays[name];
      const scales = arrays[`${name}.scale`];
      if (shape.kind === 'table') {
        const address = this.machine.lasting(values.length);
        new Int8Array(this.machine.buffer, address).set(values);
        this.tables.set(name, { ...shape, address, scale: Math.round(scales[0] * ONE), isProjected: isProjected(shape) });
      } else {
        // Copies, so that the pack's file, which is mostly tables, can be freed.
        this.arrays[name] = values.slice();
        if (scales) this.arrays[`${name}.scale`] = scales.slice();
      }
    }
  }

  /** Lays out the rows `inputs` of a matrix for the `product` kernel. Each gate's columns are padded to whole vectors. */
  panels(name: string, inputs: number[], gates: number, withBias: boolean): number {
    const { columns } = this.shapes[name];
    const [values, scales, bias] = [this.arrays[name], this.arrays[`${name}.scale`], this.arrays[`${name}.bias`]];
    const units = columns / gates;
    const paddedUnits = strideOf(units) / 2;
    const panelBytes = 64 + 8 * strideOf(Math.max(inputs.length, 1));
    const address = this.machine.lasting(((gates * paddedUnits) / 8) * panelBytes);
    const floats = new Float32Array(this.machine.buffer, address);
    const shorts = new Int16Array(this.machine.buffer, address);
    for (let column = 0; column < columns; column++) {
      const place = Math.floor(column / units) * paddedUnits + (column % units);
      const panel = (place >> 3) * panelBytes;
      floats[panel / 4 + (place & 7)] = scales[column];
      floats[panel / 4 + 8 + (place & 7)] = withBias ? bias[column] * ONE : 0;
      const first = panel / 2 + 32 + 2 * (place & 7);
      for (let input = 0; input < inputs.length; input++) {
        shorts[first + 16 * (input >> 1) + (input & 1)] = values[inputs[input] * columns + column];
      }
    }
    return address;
  }

  projection(table: Table, panels: number, outStride: number): Projection {
    const { machine } = this;
    const stride = strideOf(table.columns);
    const [widened, projected, ready] = [4 * stride, keptRows(table) * outStride, keptRows(table) / 4].map((bytes) => machine.lasting(bytes));
    return [table.address, table.columns, table.scale, widened, stride, panels, projected, ready, KEPT_ROWS];
  }
}

function isProjected({ kind, rows }: Shape): boolean {
  return kind === 'table' && rows <= PROJECTED_ROWS;
}

function keptRows({ rows }: Shape): number {
  return Math.min(rows, KEPT_ROWS) + 4;
}

/** An upper bound in bytes: as if every small table were projected through every matrix. */
function roomFor(shapes: Shape[]): number {
  const sum = (list: Shape[], size: (shape: Shape) => number): number => list.reduce((total, shape) => total + size(shape), 0);
  const projectedRows = sum(shapes.filter(isProjected), (table) => keptRows(table) + 64);
  const rowBytes = sum(shapes.filter(({ kind }) => kind !== 'bias'), ({ columns }) => 2 * (columns + 32));
  return sum(shapes, ({ rows, columns }) => 2 * (rows + 64) * (columns + 8)) + projectedRows * rowBytes;
}
