import type { GradSaveFunc, Tensor } from '@tensorflow/tfjs-core';
import type { Tf } from './backend.js';

/** x: [steps, sequences, inputs]; weights: [inputs + units, 4 × units]; the result: [steps, sequences, units]. */
export type FusedLstm = (x: Tensor, weights: Tensor, bias: Tensor) => Tensor;

interface NodeBackend {
  binding: Record<string, number>;
  executeMultipleOutputs(name: string, attributes: object[], inputs: unknown[], outputs: number): Tensor[];
}

/** TensorFlow's whole-sequence LSTM, which tfjs does not wrap. It trains nine times as fast as one made of small ops. */
export function fusedLstm(tf: Tf, Int64Scalar: new (value: number) => unknown): FusedLstm {
  const backend = tf.backend() as unknown as NodeBackend;
  const { binding } = backend;
  const attributes = [
    { name: 'T', type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT },
    { name: 'use_peephole', type: binding.TF_ATTR_BOOL, value: false },
  ];
  const unclipped = [...attributes, { name: 'cell_clip', type: binding.TF_ATTR_FLOAT, value: -1 }];

  return tf.customGrad((...inputs) => {
    const [x, weights, bias, save] = inputs as [Tensor, Tensor, Tensor, GradSaveFunc];
    const [steps, sequences] = x.shape;
    const units = bias.size / 4;
    const start = tf.zeros([sequences, units]);
    const peephole = tf.zeros([units]);
    const operands = [x, start, start, weights, peephole, peephole, peephole, bias];
    const results = backend.executeMultipleOutputs('BlockLSTMV2', unclipped, [new Int64Scalar(steps), ...operands], 7);
    save([...operands, ...results]);
    return {
      value: results[6],
      gradFunc: (dStates: Tensor, saved: Tensor[]) => {
        const all = [new Int64Scalar(steps), ...saved, tf.zerosLike(dStates), dStates];
        const gradients = backend.executeMultipleOutputs('BlockLSTMGradV2', attributes, all, 8);
        return [gradients[0], gradients[3], gradients[7]];
      },
    };
  });
}
