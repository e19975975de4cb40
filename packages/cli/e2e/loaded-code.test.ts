import { readdirSync, readFileSync } from 'node:fs';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { Folder } from './support';
import { serving, tool } from './tools';

/** The text of the bundle's files that a command line loads. */
async function loadedBy(folder: Folder, word: string) {
  folder.env.NODE_V8_COVERAGE = folder.path(word);
  expect((await folder.mcpward(word)).code).toBe(0);
  const coverage = readdirSync(folder.path(word)).map((name) => folder.read(`${word}/${name}`));
  const urls = new Set(coverage.join().match(/file:[^"]*\/cli\/dist\/[^"]*/g));
  return [...urls].map((url) => readFileSync(new URL(url), 'utf8')).join('');
}

test('--version loads none of the bundle, and an unchanged diff a small part', async () => {
  const { command, args } = scripted(serving(tool('notes')));
  const folder = new Folder({ server: { command, args } });
  await folder.mcpward('baseline');

  expect(await loadedBy(folder, '--version')).toBe('');
  const { length } = await loadedBy(folder, 'diff');
  expect(length).toBeGreaterThan(0);
  // Either the validator of schemas or the prover of patterns would take it past this.
  expect(length).toBeLessThan(550_000);
});
