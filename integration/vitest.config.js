import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// These need Python's peers, Chromium or the npm registry. Run them on a built checkout:
//   PYTHON=/path/to/python npx vitest run -c integration/vitest.config.js
export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: { include: ['integration/*.test.ts'], fileParallelism: false, testTimeout: 900_000, hookTimeout: 900_000 },
});
