import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogue } from '../src/rules/catalogue';
import { generatedFiles } from './generated-files';

test('the rule reference and the config schema are up to date', async () => {
  for (const [file, text] of await generatedFiles()) {
    expect(readFileSync(file, 'utf8'), 'Run `npm run generate`.').toBe(text);
  }
});

test('a search for any rule by its name finds a test', () => {
  const packages = join(import.meta.dirname, '../..');
  const tests = readdirSync(packages, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(\.test|red-cases)\.ts$/.test(path) && !path.includes('node_modules'))
    .concat('../fixtures/drift-cases/contracts.ts')
    .map((path) => readFileSync(join(packages, path), 'utf8'))
    .join('\n');
  const untested = catalogue()
    .map(({ id }) => id)
    .filter((id) => !tests.includes(id.replace('drift/', '')));
  expect(untested).toEqual([]);
});
