import { workerData } from 'node:worker_threads';
import { runJobs, type TrainingPlan } from './training-thread.js';

const { plan, thread } = workerData as { plan: TrainingPlan; thread: number };
const jobs = runJobs(plan, thread);
while (!jobs.next().done);
