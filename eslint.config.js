import js from '@eslint/js';
import tseslint from 'typescript-eslint';

export default tseslint.config(
  { ignores: ['dist', 'bench/dist'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
    rules: { 'no-irregular-whitespace': ['error', { skipTemplates: true, skipRegExps: true }] },
  },
  {
    files: ['**/*.ts'],
    ignores: ['test/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // AssemblyScript is TypeScript but for decorators on functions, which the parser must not see.
    files: ['kernels/**/*.ts'],
    rules: { 'no-loss-of-precision': 'off' }, // it has 64-bit integers
    processor: {
      preprocess: (source) => [source.replace(/@inline\b/g, (decorator) => ' '.repeat(decorator.length))],
      postprocess: ([messages]) => messages,
    },
  },
);
