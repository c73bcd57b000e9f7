import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { packagePath } from '../../lib/package-files.js';

export interface Timing {
  seconds: number;
  megabytes: number;
  samples?: [seconds: number, megabytes: number][];
}

export const COMMAND = packagePath('dist', 'cli', 'main.js');
export const scriptPath = (name: string): string => fileURLToPath(new URL(`./${name}.js`, import.meta.url));
/** On Linux a one-core run is pinned, so that the compiler's and collector's threads get no core of their own. */
const pinned = (command: string[]): string[] => (process.platform === 'linux' ? ['taskset', '-c', '0', ...command] : command);

/** Times a whole Node process, start-up included. Its output is discarded. */
export function timeNode(args: string[], cores: 1 | 'all' = 1): Timing {
  const command = [process.execPath, '--import', scriptPath('probe'), ...args];
  const [program, ...rest] = cores === 1 ? pinned(command) : command;
  const start = performance.now();
  const run = spawnSync(program, rest, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'], maxBuffer: 2 ** 26 });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${args.join(' ')} failed:\n${run.stderr}`);
  return { seconds, ...(JSON.parse(String(run.output[3])) as Omit<Timing, 'seconds'>) };
}

export function timeZhpipe(flags: string, file: string, workers = 1): Timing {
  return timeNode([COMMAND, ...flags.split(' '), '--workers', String(workers), file], workers === 1 ? 1 : 'all');
}

/** A peer times itself, without its loading, and prints a Timing. */
export function timePeer(command: string[]): Timing {
  const [program, ...args] = pinned(command);
  // The first two slow a BLAS where they are set for another processor.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined, OMP_NUM_THREADS: '1' };
  return JSON.parse(execFileSync(program, args, { env }).toString()) as Timing;
}

export function fastestOf(runs: number, time: () => Timing): Timing {
  return Array.from({ length: runs }, time).reduce((best, timing) => (timing.seconds < best.seconds ? timing : best));
}
