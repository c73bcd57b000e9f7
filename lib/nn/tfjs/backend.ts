import { createRequire } from 'node:module';
import type * as Core from '@tensorflow/tfjs-core';
import { fusedLstm, type FusedLstm } from './fused-lstm.js';

export type Tf = typeof Core;

export interface Backend {
  tf: Tf;
  /** Present on tfjs-node. */
  fusedLstm?: FusedLstm;
}

const require = createRequire(import.meta.url);
let loading: Promise<Backend> | undefined;

/** tfjs-node where it is installed and built, else tfjs's WASM backend. ZHPIPE_TFJS=node or wasm insists on one. */
export function loadBackend(): Promise<Backend> {
  return (loading ??= load());
}

async function load(): Promise<Backend> {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // The matrices are small: more threads only add waiting, and make sums differ from run to run.
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  process.env.TF_NUM_INTEROP_THREADS ??= '1';
  const native = nativeTf();
  if (native) return { tf: native, fusedLstm: fusedLstm(native, require('@tensorflow/tfjs-node/dist/int64_tensors.js').Int64Scalar) };

  const tf = require('@tensorflow/tfjs-core') as Tf;
  require('@tensorflow/tfjs-backend-wasm');
  // Of the small tfjs packages, only this one registers the ops' gradients in a form that Node can load.
  require('@tensorflow/tfjs-layers');
  const events = ['uncaughtException', 'unhandledRejection'] as unknown as NodeJS.Signals[];
  const ours = events.map((event) => process.listeners(event));
  await tf.setBackend('wasm');
  // The backend adds handlers that would override the program's own.
  events.forEach((event, index) => process.listeners(event).forEach((listener) => ours[index].includes(listener) || process.off(event, listener)));
  return { tf };
}

function nativeTf(): Tf | undefined {
  if (process.env.ZHPIPE_TFJS === 'wasm') return undefined;
  try {
    return require('@tensorflow/tfjs-node') as Tf;
  } catch (error) {
    if (process.env.ZHPIPE_TFJS === 'node') throw error;
    return undefined;
  }
}
