const js = require('@eslint/js');
const { defineConfig } = require('eslint/config');
const hooks = require('eslint-plugin-react-hooks');
const globals = require('globals');
const typescript = require('typescript-eslint');

module.exports = defineConfig(
  { ignores: ['dist/', 'coverage/', 'local/', '.venv/'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  {
    files: ['**/*.{ts,mts,tsx}'],
    extends: [typescript.configs.recommended],
    rules: {
      curly: ['error', 'multi-line'],
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-require-imports': 'off',
    },
  },
  {
    files: ['**/*.{ts,mts,tsx}'],
    ignores: ['__tests__/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    files: ['entries/react.ts'],
    languageOptions: { parserOptions: { projectService: false, project: 'client/tsconfig.json' } },
  },
  { files: ['client/**/*.{ts,tsx}'], extends: [hooks.configs.flat.recommended] },
  {
    // These run in browsers too.
    files: ['{game,records,analysis,protocol,bots,arena,training,client}/**'],
    ignores: ['**/node/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'require', '__dirname'] },
  },
);
