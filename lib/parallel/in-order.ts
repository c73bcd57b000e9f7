import pLimit, { type LimitFunction } from 'p-limit';

/** Runs a bounded number of tasks at once, and delivers their results in the order in which they were added. */
export class InOrder<Result> {
  private readonly limit: LimitFunction;
  private delivered: Promise<void> = Promise.resolve();
  /** The deliveries that are still to come, oldest first. */
  private readonly pending: Promise<void>[] = [];

  /** `onFailure` is called as soon as a task or a delivery fails. Nothing that was added after it is delivered. */
  constructor(
    maxInFlight: number,
    private readonly deliver: (result: Result) => void | Promise<void>,
    private readonly onFailure: (error: Error) => void,
  ) {
    this.limit = pLimit(maxInFlight);
  }

  /** Resolves once the task has started. A task holds its place until it is delivered, so a slow reader slows the caller. */
  add(task: () => Result | Promise<Result>): Promise<void> {
    const earlier = this.delivered;
    return new Promise((started) => {
      this.delivered = this.limit(async () => {
        started();
        const [result] = await Promise.all([task(), earlier]);
        await this.deliver(result);
      });
      this.pending.push(this.delivered);
      this.delivered.then(() => this.pending.shift(), this.onFailure);
    });
  }

  /** Resolves when everything added so far is delivered, but for the last `allowed` tasks. */
  async drained(allowed = 0): Promise<void> {
    await this.pending.at(-1 - allowed);
  }
}
