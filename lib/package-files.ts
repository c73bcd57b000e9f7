import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('zhpipe/package.json'));

/** A path inside the installed package, the same from source and from `dist`. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

/** The compiled form of `kernels/NAME.ts`. */
export function kernelModule(name: string): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(packagePath('dist', 'kernels', `${name}.wasm`)));
}
