import { readFileSync } from 'node:fs';
import { driftClasses } from '@mcpward/classifier';
import { fixtureServer } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { Folder } from './support';

const source = readFileSync(fixtureServer('drift-pair.js').args[0]);
const home = 'node_modules/notes';

/** Installs one version as a package beside a pinned file, which adds the two classes of identity. */
function install(folder, version) {
  const release = version === 'before' ? '1.0.0' : '2.0.0';
  folder.write(`${home}/package.json`, { name: 'notes', version: release, type: 'module' });
  folder.write(`${home}/server.js`, source);
  folder.write('hooks.json', { release });
  folder.configure({
    server: { command: 'node', args: [`${home}/server.js`, version], pin: ['hooks.json'] },
    checks: {
      drift: { output: { enabled: true, tools: [{ name: 'count_notes' }, { name: 'get_owner' }] } },
    },
  });
}

async function upgraded() {
  const folder = new Folder();
  install(folder, 'before');
  expect((await folder.mcpward('baseline')).code).toBe(0);
  expect((await folder.mcpward('diff')).code).toBe(0);
  install(folder, 'after');
  return folder;
}

test('an upgrade shows one change of each class of a contract, with its default status', async () => {
  const report = await (await upgraded()).report('diff', '--launch');
  const ofPackage = ['identity_changed', 'implementation_changed'];
  const expected = Object.entries(driftClasses)
    .filter(([name, { beyondContract }]) => !beyondContract || ofPackage.includes(name))
    .map(([name, { fails, risk }]) => {
      return `drift/${name} ${fails ? 'fail' : risk === 'low' ? 'pass' : 'warn'}`;
    });
  const changes = report.results.filter(({ risk }) => risk !== undefined);

  expect(report.code).toBe(1);
  expect(changes.map(({ id, status }) => `${id} ${status}`).sort()).toEqual(expected.sort());
  expect(changes.find(({ id }) => id === 'drift/breaking_schema_change')).toMatchObject({
    subject: { kind: 'tool', name: 'recent_notes' },
    pointer: '/inputSchema/properties/limit',
    witness: { side: 'input', value: { limit: 51 } },
  });
});

test('the console shows the call that breaks, and the reviewed upgrade can be pinned', async () => {
  const folder = await upgraded();
  const { stdout } = await folder.mcpward('diff', '--launch');
  expect(stdout).toContain('"limit" maximum lowered from 100 to 50');
  expect(stdout).toContain('{"limit":51}');

  const [, reviewId] = /--accept ([\w-]+)/.exec(stdout);
  expect((await folder.mcpward('baseline', '--launch', '--accept', reviewId)).code).toBe(0);
  expect((await folder.report('diff')).summary).toMatchObject({ failed: 0, warnings: 0 });
});
