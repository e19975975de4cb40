import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Linter } from 'eslint';
import { parser } from 'typescript-eslint';
import { expect, onTestFinished, test } from 'vitest';
import { noImportCircle } from './no-import-circle.js';

/** Gives a function that saves some files, and then lints `a.ts`. */
function project() {
  const cwd = mkdtempSync(join(tmpdir(), 'mcpward-lint-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const config = {
    files: ['*.ts'],
    languageOptions: { parser },
    plugins: { local: { rules: { circle: noImportCircle } } },
    rules: { 'local/circle': 2 },
  };
  return (files) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    return new Linter({ cwd })
      .verify(files['a.ts'], config, join(cwd, 'a.ts'))
      .map(({ line, message }) => `${line}: ${message}`);
  };
}

test.each([
  "import { a } from './a';",
  "import type { A } from './a.js';",
  "export * from './a';",
  "await import('./a');",
  "type A = import('./a').A;",
])('a circle that ends in %s is refused', (text) => {
  expect(project()({ 'a.ts': "\nimport './b';", 'b.ts': "import './c';", 'c.ts': text })).toEqual([
    '2: This import leads back here: b.ts → c.ts → a.ts.',
  ]);
});

test('a shared import passes, as do a circle further on and an import in a comment', () => {
  const files = { 'b.ts': "import './c'; // import './a';", 'c.ts': "import './b';" };
  expect(project()({ 'a.ts': "import './b'; import './c';", ...files })).toEqual([]);
});

test('a circle that was broken is forgotten', () => {
  const lint = project();
  expect(lint({ 'a.ts': "import './b';", 'b.ts': "import './a';" })).toHaveLength(1);
  expect(lint({ 'a.ts': "import './b';", 'b.ts': '' })).toEqual([]);
});
