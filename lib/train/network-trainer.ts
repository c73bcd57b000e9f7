import { ZhpipeError } from '../errors.js';
import { batchesOf } from '../nn/engine.js';
import type { Layers, Lookup } from '../nn/layers.js';
import { Parameters } from '../nn/parameters.js';
import { loadBackend } from '../nn/tfjs/backend.js';
import { backpropagate } from '../nn/tfjs/backpropagate.js';
import { fixedWeights, TfjsLayers } from '../nn/tfjs/tfjs-layers.js';
import { WasmLayers } from '../nn/wasm/wasm-layers.js';
import { quantise, type Shape } from '../nn/weights.js';
import { wordsIn } from '../nn/word-inputs.js';
import type { Part } from '../pack/part.js';
import { seededRandom, shuffle, type Random } from '../random.js';
import type { Sentence } from '../record.js';
import type { TrainedPart, TrainingJob } from './job.js';
import type { Schedule } from './settings.js';

/** What one stage brings to the training loop. */
export interface Task<Example extends Sentence = Sentence> {
  /** The part, less its weights. */
  part: Part<object>;
  tables: Record<string, Omit<Shape, 'kind'>>;
  /** Sets any weights that do not start at random. */
  initialise?(parameters: Parameters): void;
  /** What the network learns from in a sentence: by default, the sentence. */
  examplesOf?(sentence: Sentence): Example[];
  /** The rows that an example takes in a batch. */
  lengthOf(example: Example): number;
  /** Runs the network, adds the loss's derivatives to the scores that it read, and returns the summed loss. */
  learn(layers: Layers, batch: Example[], random: Random): number;
  /** Percent, on the development set. */
  score(layers: Layers): number;
}

interface Saved {
  step: number;
  shapes: Record<string, Shape>;
}

const WARM_UP = 0.02;
/** A short run gets smaller batches, so as to have about this many. */
const FEWEST_STEPS = 500;
const REPORTS = 100;
const REPORTS_PER_SCORE = 10;
const CHECKPOINT_MS = 60_000;

export async function trainNetwork<Example extends Sentence>(job: TrainingJob, schedule: Schedule, task: Task<Example>): Promise<TrainedPart> {
  const backend = await loadBackend();
  const parameters = new Parameters(job.seed, schedule.tableRange);
  for (const [name, shape] of Object.entries(task.tables)) parameters.obtain(name, { kind: 'table', ...shape });
  task.initialise?.(parameters);
  const saved = job.checkpoint.load<Saved>();
  if (saved) parameters.restore({ config: saved.config.shapes, arrays: saved.arrays });

  const quantisedScore = (): number | undefined => (job.dev.length > 0 ? task.score(new WasmLayers(quantise(parameters))) : undefined);
  let [step, loss, rows, reported, savedAt] = [0, 0, 0, 0, Date.now()];
  for await (const { batch, from, to } of batches(job, schedule, task)) {
    // The stream is seeded, so a resumed run passes over the batches that it has learned, and ends as an unbroken one.
    if (++step <= (saved?.config.step ?? 0)) continue;
    const random = seededRandom(job.seed * 1_000_003 + step);
    const batchRows = rowsIn(batch, task);
    loss += backpropagate(backend, parameters, (layers) => task.learn(layers, batch, random), schedule.dropout, random);
    if (!Number.isFinite(loss)) throw new ZhpipeError('BAD_OPTION', 'training diverged. Lower the setting "rate".');
    rows += batchRows;
    const pace = schedule.schedule === 'constant' ? 1 : Math.min(to / WARM_UP, 1 - from);
    parameters.update({ ...schedule, rate: schedule.rate * pace, scale: 1 / batchRows, step });

    const due = Math.floor(to * REPORTS);
    if (due === reported) continue;
    const isScored = Math.floor(due / REPORTS_PER_SCORE) > Math.floor(reported / REPORTS_PER_SCORE);
    if (isScored || Date.now() - savedAt > CHECKPOINT_MS) {
      const { config: shapes, arrays } = parameters.save();
      job.checkpoint.save({ config: { step, shapes } satisfies Saved, arrays });
      savedAt = Date.now();
    }
    job.report({ done: to, loss: loss / rows, score: isScored ? quantisedScore() : undefined });
    [loss, rows, reported] = [0, 0, due];
  }

  const weights = quantise(parameters);
  const floatScore = (): number => task.score(new TfjsLayers(backend, fixedWeights(backend, parameters)));
  return {
    part: { config: { ...task.part.config, ...weights.config }, arrays: { ...task.part.arrays, ...weights.arrays } },
    summary: job.dev.length > 0 ? `development score ${quantisedScore()!.toFixed(2)} (${floatScore().toFixed(2)} before quantising)` : undefined,
  };
}

function rowsIn<Example extends Sentence>(examples: Example[], task: Task<Example>): number {
  return examples.reduce((rows, example) => rows + task.lengthOf(example), 0);
}

/** Batches of like length in random order, each with the share of the run that is done before and after it. */
async function* batches<Example extends Sentence>(
  job: TrainingJob, schedule: Schedule, task: Task<Example>,
): AsyncGenerator<{ batch: Example[]; from: number; to: number }> {
  const { wordsPerEpoch } = job.corpus;
  const byDefault = Math.min(Math.max(20 * wordsPerEpoch, 30_000), 20_000_000);
  const runWords = schedule.words ?? (schedule.epochs ? schedule.epochs * wordsPerEpoch : byDefault);
  const random = seededRandom(job.seed);
  let done = 0;
  for await (const pool of job.corpus.mixed(job.seed, runWords)) {
    const poolShare = wordsIn(pool) / runWords;
    const examples = task.examplesOf ? pool.flatMap(task.examplesOf) : (pool as Example[]);
    const runRows = rowsIn(examples, task) / poolShare;
    const list = shuffle(batchesOf(examples, task.lengthOf, Math.min(schedule.batch, Math.ceil(runRows / FEWEST_STEPS))), random);
    for (const batch of list) {
      const from = done;
      done = Math.min(1, done + poolShare / list.length);
      yield { batch, from, to: done };
      if (done === 1) return;
    }
    if (list.length === 0 && (done += poolShare) >= 1) return;
  }
}

/** Replaces a share of each table's ids by "unknown", so that the network does not lean on any one input. */
export function dropIds(lookups: Lookup[], shares: Record<string, number>, random: Random): void {
  for (const { table, ids } of lookups) {
    const share = shares[table] ?? 0;
    if (share > 0) for (let row = 0; row < ids.length; row++) if (random() < share) ids[row] = 0;
  }
}
