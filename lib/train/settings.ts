import { z } from 'zod';
import { ZhpipeError } from '../errors.js';

export const count = z.number().int().positive();
export const size = z.number().int().nonnegative();
export const share = z.number().min(0).lt(1);

/** The settings that every network's training has. */
export const scheduleSettings = {
  /** The length of the run, in words or in passes over the corpus. By default, what suits the corpus's size. */
  words: count.optional(),
  epochs: z.number().positive().optional(),
  batch: count.default(1000),
  optimiser: z.enum(['adam', 'adagrad', 'sgd']).default('adam'),
  rate: z.number().positive().default(0.005),
  tablePace: z.number().positive().default(1),
  schedule: z.enum(['linear', 'constant']).default('linear'),
  clip: z.number().positive().default(3),
  decay: z.number().nonnegative().default(0),
  dropout: share.default(0.1),
  tableRange: z.number().positive().default(0.2),
};
export type Schedule = z.infer<z.ZodObject<typeof scheduleSettings>>;

const ENCODER = {
  units: z.array(count).default([]),
  cell: z.enum(['lstm', 'elman']).default('lstm'),
  bidirectional: z.boolean().default(true),
};

export function encoderSettings(units: number[]): typeof ENCODER {
  return { ...ENCODER, units: z.array(count).default(units) };
}

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message, code }] = result.error.issues;
  const choices = code === 'unrecognized_keys' && path.length === 0 && schema instanceof z.ZodObject
    ? `. Choose from: ${Object.keys(schema.shape).join(', ')}` : '';
  throw new ZhpipeError('BAD_OPTION', `${what}${path.length > 0 ? ` at "${path.join('.')}"` : ''}: ${message}${choices}.`);
}
