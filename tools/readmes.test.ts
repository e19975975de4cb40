import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { examplesIn, installCommand, libraries, packages, repository } from './packages';

const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** Runs a program in a project that has the workspace's packages, from their source. */
function expectToRun(program, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'mcpward-example-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(join(repository, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  for (const [name, text] of Object.entries({ ...files, 'example.mjs': program })) {
    writeFileSync(join(cwd, name), text);
  }
  const args = ['--import', tsx, '--conditions=@mcpward/source', 'example.mjs'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    timeout: 100_000,
  });
  expect(status, stdout + stderr).toBe(0);
}

const readmes = packages.map(({ folder }) => relative(repository, join(folder, 'README.md')));

test.each([...readmes, 'docs/libraries.md'])('the examples in %s run', (file) => {
  const examples = examplesIn(join(repository, file));
  expect(examples).not.toEqual([]);
  for (const example of examples) expectToRun(example);
});

test('the plugin in docs/plugins.md passes the test that the page gives it', () => {
  const [plugin, , itsTest] = examplesIn(join(repository, 'docs/plugins.md'));
  expectToRun(itsTest, { 'acme-rules.mjs': plugin });
});

test.each(libraries)('the README of $name says how to install it', (library) => {
  expect(readFileSync(join(library.folder, 'README.md'), 'utf8')).toContain(
    `\n${installCommand(library)}\n`,
  );
});
