import type { Cell, Layers, Matrix, Ranges } from './layers.js';

export interface EncoderShape {
  /** Units in each direction, one number per layer. */
  units: number[];
  cell: Cell;
  bidirectional: boolean;
}

/** Stacked recurrent layers over whole sequences. With no layers, `x` itself. */
export function encode(layers: Layers, x: Matrix, ranges: Ranges, { units, cell, bidirectional }: EncoderShape): Matrix {
  return units.reduce((input, size, depth) => {
    const forward = layers.recurrent(`encoder${depth}.forward`, input, { units: size, cell, backward: false })(ranges);
    if (!bidirectional) return forward;
    const backward = layers.recurrent(`encoder${depth}.backward`, input, { units: size, cell, backward: true })(ranges);
    return layers.concat([forward, backward]);
  }, x);
}

/** Each row beside its `radius` neighbours on either side, with zeros beyond its sequence's ends. */
export function windowed(layers: Layers, x: Matrix, ranges: Ranges, radius: number): Matrix {
  if (radius === 0) return x;
  const parts: Matrix[] = [];
  for (let shift = -radius; shift <= radius; shift++) {
    const rows = new Int32Array(x.rows);
    for (let at = 0; at < ranges.length; at += 2) {
      for (let row = ranges[at]; row < ranges[at + 1]; row++) {
        rows[row] = row + shift >= ranges[at] && row + shift < ranges[at + 1] ? row + shift : -1;
      }
    }
    parts.push(shift === 0 ? x : layers.gather(x, rows));
  }
  return layers.concat(parts);
}
