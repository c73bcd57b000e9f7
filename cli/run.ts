import { setImmediate } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { ZhpipeError } from '../lib/errors.js';
import { isLongBlock, splitBlock, type Source } from '../lib/io/blocks.js';
import { Checkpoint, type Mark } from '../lib/io/checkpoint.js';
import { inputName, STANDARD_STREAM } from '../lib/io/input.js';
import { isStream } from '../lib/io/output.js';
import { readPieces, storedSize, type Piece } from '../lib/io/pieces.js';
import { InOrder } from '../lib/parallel/in-order.js';
import type { BlockResult } from '../lib/parallel/job.js';
import type { PlainError } from '../lib/parallel/plain-error.js';
import { Runner } from '../lib/parallel/runner.js';
import { Destination } from './destination.js';
import { fingerprintOf, type Plan } from './plan.js';
import { counted, Progress, type Tally } from './progress.js';

/** Reads the inputs in blocks, has the job done on each, and writes the results in order. */
export async function run(plan: Plan): Promise<void> {
  await new Run(plan).complete();
}

class Run {
  private readonly tally: Tally = { storedBytes: 0, bytes: 0, lines: 0, skipped: 0 };
  private readonly totalBytes?: number;
  private readonly isTyped: boolean;
  private readonly progress: Progress;
  private readonly checkpoint?: Checkpoint;
  private readonly destination: Destination;
  private readonly pieces: AsyncGenerator<Piece>;

  constructor(private readonly plan: Plan) {
    const { inputs, outputPaths } = plan;
    this.totalBytes = storedSize(inputs);
    this.isTyped = isatty(0) && inputs.some(({ path }) => path === STANDARD_STREAM);
    const printsResults = isatty(1) && outputPaths.includes(STANDARD_STREAM);
    this.progress = new Progress(isatty(2) && !this.isTyped && !printsResults, this.totalBytes);
    this.checkpoint = outputPaths.some(isStream) ? undefined : new Checkpoint(outputPaths, fingerprintOf(plan));
    this.destination = new Destination(plan, this.checkpoint);
    this.pieces = readPieces(inputs, plan.encoding);
  }

  async complete(): Promise<void> {
    // A refusal to resume leaves the earlier run's files as they are.
    const earlier = this.plan.resume ? this.checkpoint!.earlierMark() : undefined;
    const firstPiece = earlier && (await this.passOver(earlier));
    try {
      // A failure must end the run even while it waits for input.
      await new Promise((resolve, reject) => this.work(earlier, firstPiece, reject).then(resolve, reject));
      await this.destination.finish();
    } catch (error) {
      this.progress.clear();
      if (!this.destination.abandon() || !(error instanceof ZhpipeError)) throw error;
      error.message += '\nThe work so far is kept. Run the same command with --resume to go on.';
      throw error;
    }
    if (isatty(2) && !this.isTyped) this.progress.summarise(this.tally);
    if (this.tally.skipped > 0) this.progress.say(`skipped ${counted(this.tally.skipped, 'bad record')} in all.`);
  }

  private async passOver(earlier: Mark): Promise<Piece | undefined> {
    if (earlier.skipped > 0 && !this.plan.job.skipsFaults) {
      throw new ZhpipeError(
        'BAD_OPTION',
        'cannot resume: the interrupted run skipped bad records. Add --on-error skip, or leave out --resume.',
      );
    }
    const rest = await this.checkpoint!.passOver(this.pieces, earlier, (piece) => this.count(piece));
    this.tally.skipped = earlier.skipped;
    this.progress.resumeFrom(this.tally);
    this.progress.say(`resuming after ${counted(earlier.lines, 'line')}.`);
    return rest;
  }

  private async work(earlier: Mark | undefined, firstPiece: Piece | undefined, fail: (error: Error) => void): Promise<void> {
    const { job, threads } = this.plan;
    const runner = await Runner.start(job, threads, this.totalBytes ?? 0, fail);
    await this.destination.open(earlier?.sizes);
    if (this.isTyped && isatty(2)) this.progress.say('type or paste lines of text. Ctrl-D ends, and --help shows more.');

    const results = new InOrder<[Piece, BlockResult]>(runner.maxInFlight, (done) => this.deliver(...done), fail);
    const start = async (piece: Piece): Promise<void> => {
      const { content } = piece;
      if (!(content instanceof ZhpipeError) && isLongBlock(content)) await Promise.all([keepHeapsTight(), results.drained(threads - 1)]);
      await results.add(async () => [
        piece,
        content instanceof ZhpipeError ? { outputs: [], faults: [content] } : await runner.run(content),
      ]);
      // Lets the workers' answers in, so that the next block goes to whoever is free.
      await setImmediate();
    };
    if (firstPiece) await start(firstPiece);
    for await (const piece of this.pieces) await start(piece);
    await results.drained();
    await runner.close();
  }

  private async deliver(piece: Piece, { outputs, faults }: BlockResult): Promise<void> {
    const { content } = piece;
    const errors = faults.map((fault) => placed(fault, piece));
    if (errors.length > 0 && !this.plan.job.skipsFaults) {
      if (!(content instanceof ZhpipeError)) {
        const [before] = splitBlock(content, faults[0].position!.line!);
        await this.destination.write({ ...piece, content: before }, outputs, 0);
      }
      throw errors[0];
    }
    for (const error of errors) this.progress.say(`skipped ${error.message}`);
    this.tally.skipped += errors.length;
    await this.destination.write(piece, outputs, this.tally.skipped);
    this.count(piece);
    this.progress.update(this.tally);
  }

  private count({ content, storedBytes }: Piece): void {
    this.tally.storedBytes = storedBytes;
    if (content instanceof ZhpipeError) return;
    this.tally.bytes += content.bytes.length;
    this.tally.lines += content.lineCount;
  }
}

/**
 * A long line's analysis outlives the young generation. V8 would enlarge that in vain, and let the rest of each thread's heap
 * grow to four times what is in use. These flags cost up to a tenth of the speed, so they wait for such a line.
 */
async function keepHeapsTight(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1');
}

/** Names standard input, and says "record" where the number counts the elements of a JSON array. */
function placed({ code, reason, position }: PlainError, { content, source }: Piece): ZhpipeError {
  const file = nameOf(source);
  if (source.format === 'json' && !(content instanceof ZhpipeError)) {
    return new ZhpipeError(code, reason, { position: { file: `${file}, record ${position?.line}` } });
  }
  return new ZhpipeError(code, reason, { position: { file, line: position?.line } });
}

const nameOf = ({ file }: Source): string => inputName(file ?? STANDARD_STREAM);
