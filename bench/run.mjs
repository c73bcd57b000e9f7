// npm run bench -- NAME DATA [ARGUMENTS]: builds the benchmarks, and runs bench/NAME.ts. NAME may be left out for "speed".
import { execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const args = process.argv.slice(2);
const name = existsSync(`bench/${args[0]}.ts`) ? args.shift() : 'speed';
execSync('tsc -p bench --noCheck', { stdio: ['ignore', 2, 2] });
process.exit(spawnSync(process.execPath, [`bench/dist/bench/${name}.js`, ...args], { stdio: 'inherit' }).status ?? 1);
