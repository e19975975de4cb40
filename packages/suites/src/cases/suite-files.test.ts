import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { connect } from '@mcpward/client-probe';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runSuites } from '../run-suites';

async function setUp(files) {
  const root = mkdtempSync(join(tmpdir(), 'mcpward-suites-'));
  mkdirSync(join(root, 'suites'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, 'suites', name), text);
  const connection = await connect(
    scripted({ contract: { tools: [{ name: 'echo', inputSchema: { type: 'object' } }] } }),
  );
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await connection.close();
    rmSync(root, { recursive: true });
  });
  return { root, connection };
}

it('takes globs, URLs and objects together, and files of each form', async () => {
  const { root, connection } = await setUp({
    'b.yaml': '\uFEFFsuites:\r\n  - { tool: echo, cases: [{ name: b }] }\r\n',
    'a.yaml': 'tool: echo\ncases: [{ name: a }]',
    'c.yml': '- { tool: echo, cases: [{ name: c }] }',
  });
  const sources = [
    'suites/*.yaml',
    pathToFileURL(join(root, 'suites/c.yml')),
    { tool: 'echo', cases: [{ name: 'd' }] },
  ];
  const results = await runSuites(connection, sources, { root });
  expect(results.map(({ name }) => name)).toEqual(['a', 'b', 'c', 'd']);
});

it("expands a file's variables, and keeps their values out of golden files and messages", async () => {
  const { root, connection } = await setUp({
    'a.yaml':
      'tool: echo\ncases: [{ name: a, args: { key: "${API_TOKEN}" }, expect: { golden: a.json } }]',
  });
  vi.stubEnv('API_TOKEN', 'k7Qw2Zp9Lm4Xv8Rt');
  const failure = await runSuites(connection, 'suites/a.yaml', { root }).catch(
    (error: unknown) => error,
  );
  expect(failure.message).toContain('${API_TOKEN}');
  expect(failure.message + JSON.stringify(failure.results)).not.toContain('k7Qw');
  expect(existsSync(join(root, 'suites/a.json'))).toBe(false);
  await runSuites(connection, 'suites/a.yaml', { root, updateGolden: true });
  expect(readFileSync(join(root, 'suites/a.json'), 'utf8')).toContain('${API_TOKEN}');
});

it.each([
  ['tool: echo\ncase: []', /a\.yaml: Unknown key "case"/],
  ['', /a\.yaml: It holds neither/],
  [
    'tool: echo\ncases: [{ name: "${NOT_SET_ANYWHERE}" }]',
    /a\.yaml:2: The variable NOT_SET_ANYWHERE/,
  ],
])('names the file that holds %j', async (text, message) => {
  const { root, connection } = await setUp({ 'a.yaml': text });
  await expect(runSuites(connection, ['suites/*.yaml'], { root })).rejects.toThrow(message);
  await expect(runSuites(connection, ['other/*.yaml'], { root })).rejects.toThrow(
    'No suite file matches',
  );
});
