// Compiles each kernels/NAME.ts to dist/kernels/NAME.wasm. Sub-folders hold their shared parts.
// A line "// asc: FLAGS" in a kernel adds compiler flags. Arguments choose kernels by name.
import { readdirSync, readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const all = readdirSync('kernels').filter((file) => file.endsWith('.ts')).map((file) => file.slice(0, -3));
const common = '-O3 --noAssert --runtime stub --enable simd';

for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  const source = `kernels/${name}.ts`;
  const extra = /^\/\/ asc: (.*)$/m.exec(readFileSync(source, 'utf8'))?.[1] ?? '';
  const flags = `${common} ${extra}`.trim().split(/\s+/);
  const { error } = await asc.main([source, '-o', `dist/kernels/${name}.wasm`, ...flags], { stderr: process.stderr });
  if (error) process.exit(1);
}
