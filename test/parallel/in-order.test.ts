import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { InOrder } from '../../lib/parallel/in-order.js';

it('delivers in order, with no more than the limit in flight', async () => {
  const delivered = [];
  const inFlight = [];
  const queue = new InOrder(3, (result) => void delivered.push(result), (error) => expect.unreachable(error.message));
  for (const [index, delay] of [9, 1, 0, 5, 0, 2, 0].entries()) {
    await queue.add(() => setTimeout(delay, index));
    inFlight.push(index + 1 - delivered.length);
  }
  await queue.drained();
  expect(delivered).toEqual([0, 1, 2, 3, 4, 5, 6]);
  expect(Math.max(...inFlight)).toBe(3);
});

it('delivers nothing after a failure', async () => {
  const delivered = [];
  const failures = new Set();
  const queue = new InOrder(3, (result) => void delivered.push(result), (error) => failures.add(error.message));
  await queue.add(() => 'before');
  await queue.add(() => setTimeout(5).then(() => Promise.reject(new Error('failed'))));
  await queue.add(() => 'after');
  await expect(queue.drained()).rejects.toThrow('failed');
  expect([delivered, [...failures]]).toEqual([['before'], ['failed']]);
});
