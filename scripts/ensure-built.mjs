// Lets `npm start` and `npm test` work in a fresh clone: installs and builds only what is missing or stale.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const BUILT = 'dist/cli/main.js';
// Standard output belongs to the job's results, and standard input to its text.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));

if (!existsSync('node_modules/typescript')) run('npm ci --include=dev --ignore-scripts');
const builtAt = existsSync(BUILT) ? statSync(BUILT).mtimeMs : 0;
const sources = ['index.ts', ...['cli', 'transforms', 'lib', 'kernels'].flatMap(filesIn)];
if (sources.some((file) => statSync(file).mtimeMs > builtAt)) run('npm run build');
