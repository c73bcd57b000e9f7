// Imported before a timed process's own code. At its exit, writes the peak memory, and samples of it, to descriptor 3.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { peakMegabytes } from './peak-memory.js';

const SAMPLE_MS = 500;

if (isMainThread) {
  const samples: [seconds: number, megabytes: number][] = [];
  setInterval(() => samples.push([process.uptime(), process.memoryUsage.rss() / 1e6]), SAMPLE_MS).unref();
  process.on('exit', () => writeSync(3, JSON.stringify({ megabytes: peakMegabytes(), samples })));
}
