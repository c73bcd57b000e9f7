// The inference kernels. A matrix is rows of 16-bit fixed-point values (512 is 1.0); `stride` is a row's size in
// bytes, a multiple of 16, and room is kept for a multiple of four rows. Each output row depends on its own
// input rows alone, in a fixed order of operations, so no result depends on the batch.
export { add, copyRows, embedRows, maxOverRows, multiply, pairProducts, relu, tanhAll, toFloats } from './nn/rows';
export { addProjectedRows, product } from './nn/product';
export { recur } from './nn/recurrent';

export function heapBase(): usize {
  return __heap_base;
}
