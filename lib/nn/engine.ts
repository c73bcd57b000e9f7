import type { EngineName } from '../stage.js';
import type { Layers } from './layers.js';
import { WasmLayers } from './wasm/wasm-layers.js';
import { dequantise, type QuantisedWeights } from './weights.js';

export async function loadLayers(engine: EngineName, weights: QuantisedWeights): Promise<Layers> {
  if (engine === 'wasm') return new WasmLayers(weights);
  const { loadBackend } = await import('./tfjs/backend.js');
  const { TfjsLayers, fixedWeights } = await import('./tfjs/tfjs-layers.js');
  const backend = await loadBackend();
  return new TfjsLayers(backend, fixedWeights(backend, dequantise(weights)));
}

// Enough rows to hide the cost of calls, and few enough that a layer's output stays in the cache.
const BATCH_ROWS = 512;

/** Groups items of like length, about `size` rows to a group. */
export function batchesOf<Item>(items: Item[], lengthOf: (item: Item) => number, size = BATCH_ROWS): Item[][] {
  const batches: Item[][] = [];
  let rows = Infinity;
  for (const item of items.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    // The recurrent kernel advances four sequences at a time.
    if (rows >= size && (batches.at(-1)?.length ?? 0) % 4 === 0) {
      batches.push([]);
      rows = 0;
    }
    batches[batches.length - 1].push(item);
    rows += lengthOf(item);
  }
  return batches;
}
