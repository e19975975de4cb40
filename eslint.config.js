import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';
import { noImportCircle } from './tools/lint/no-import-circle.js';

/** The sibling packages that each package may import. The CLI may import them all. */
const layers = {
  model: [],
  schema: ['model'],
  canonicalize: ['model', 'schema'],
  files: ['model'],
  lockfile: ['model', 'files', 'canonicalize'],
  classifier: ['model', 'schema', 'canonicalize'],
  'client-probe': ['model'],
  artifact: ['model'],
  clients: ['model', 'files', 'artifact', 'secrets'],
  'checks-compliance': ['model', 'schema', 'canonicalize'],
  'checks-poisoning': ['model', 'canonicalize'],
  suites: ['model', 'schema', 'files', 'secrets'],
  secrets: ['model', 'canonicalize'],
  extensions: [
    'model',
    'files',
    'canonicalize',
    'secrets',
    'clients',
    'artifact',
    'checks-poisoning',
  ],
  gate: [
    'model',
    'schema',
    'canonicalize',
    'classifier',
    'checks-compliance',
    'checks-poisoning',
    'extensions',
  ],
  reporters: ['model', 'files'],
  guard: ['model', 'client-probe'],
};

const sourceConstraints = [
  ...Object.entries(layers).map(([name, imports]) => ({
    sourceTag: `package:${name}`,
    onlyDependOnLibsWithTags: imports.map((sibling) => `package:${sibling}`),
    bannedExternalImports: name === 'client-probe' ? [] : ['@modelcontextprotocol/*'],
  })),
  { sourceTag: 'package:cli', onlyDependOnLibsWithTags: ['package:*'] },
  { sourceTag: 'fixtures', onlyDependOnLibsWithTags: [] },
  { sourceTag: 'examples', onlyDependOnLibsWithTags: ['package:model'] },
  { sourceTag: 'tools', onlyDependOnLibsWithTags: ['*'] },
];

const boundaries = (depConstraints) => ({
  '@nx/enforce-module-boundaries': [
    'error',
    {
      depConstraints,
      allow: ['../../tsup.base', '#libraries', './tools/lint/no-import-circle.js'],
      // Laziness is decided per entry point, which the rule cannot see.
      checkDynamicDependenciesExceptions: ['@mcpward/.*'],
    },
  ],
});

const outsideWorld = { regex: '^node:(?!crypto$)', message: 'The gate has no file or process.' };
const policy = {
  regex: '/(policy/|review$|guard-judge$)',
  message: 'Detection never imports policy.',
};

/** Files that run rules or collect their facts. `copied-rules.test.ts` shows that no rule reaches one. */
const besideRules = [
  'packages/checks-poisoning/src/{call-gate,scan}.ts',
  'packages/suites/src/{cases/{plan,read-suites,run-cases,suite-schema},recording/*,shapes/*}.ts',
];

export default defineConfig(
  globalIgnores(['**/dist', '.nx', '**/*.generated.js']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    plugins: { '@nx': nx, local: { rules: { 'no-import-circle': noImportCircle } } },
    languageOptions: {
      parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      ...boundaries(sourceConstraints),
      'local/no-import-circle': 'error',
      eqeqeq: 'error',
      'no-undef': 'off',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // `return skip(reason)` is how a rule leaves early.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    // A plugin author can copy any built-in rule, with the files that it imports.
    files: ['packages/{checks-*,suites}/src/**', 'packages/*/src/rules/**'],
    ignores: ['**/*.test.ts', 'packages/cli/**', ...besideRules],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: String.raw`Literal.source[value=/^@mcpward\W.+\Winternal/]`,
          message: 'A rule imports only published entries. Publish the helper, or do without it.',
        },
      ],
    },
  },
  {
    // Tests and plain JavaScript carry no annotations, so their values are often untyped.
    files: ['**/*.test.ts', '**/*.{js,mjs}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-unsafe-argument': 'off',
      '@typescript-eslint/no-unsafe-assignment': 'off',
      '@typescript-eslint/no-unsafe-call': 'off',
      '@typescript-eslint/no-unsafe-member-access': 'off',
      '@typescript-eslint/no-unsafe-return': 'off',
      '@typescript-eslint/restrict-plus-operands': 'off',
      '@typescript-eslint/restrict-template-expressions': 'off',
    },
  },
  {
    // It is CommonJS, which starts sooner.
    files: ['packages/cli/bin/*.js'],
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['packages/gate/src/**'],
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [outsideWorld] }] },
  },
  {
    files: ['packages/gate/src/**'],
    ignores: [
      '**/*.test.ts',
      'packages/gate/src/{policy/**,review.ts,guard-judge.ts,index.ts,internal.ts}',
    ],
    rules: { 'no-restricted-imports': ['error', { patterns: [outsideWorld, policy] }] },
  },
  {
    // A test may drive its package through any sibling, such as the probe, and use the fixtures.
    files: ['**/*.test.ts', 'packages/*/{test,e2e}/**'],
    rules: boundaries([{ sourceTag: '*', onlyDependOnLibsWithTags: ['*'] }]),
  },
);
