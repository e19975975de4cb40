import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createServerV1 } from '@mcpward/fixtures/healthy-v1';
import { createServerV2 } from '@mcpward/fixtures/healthy-v2';
import { healthyV1, healthyV2 } from '@mcpward/fixtures/servers';
import { expect, it } from 'vitest';
import { Folder } from '../e2e/support';
import { assertMatchesLockfile } from '.';

const repository = join(import.meta.dirname, '../../..');

it.each([
  ['1.x', healthyV1, createServerV1],
  ['2.x', healthyV2, createServerV2],
])(
  'shares a lockfile with the command line, for a server on SDK %s',
  async (_sdk, server, create) => {
    const folder = new Folder({ server, checks: { drift: { output: { enabled: true } } } });
    const lockfile = folder.path('mcpward.lock.json');
    await folder.mcpward('baseline');
    await assertMatchesLockfile(create(), lockfile);

    const extended = () => {
      const server = create();
      server.registerTool('extra', { description: 'Does nothing.' }, () => ({ content: [] }));
      return server;
    };
    await expect(assertMatchesLockfile(extended(), lockfile)).rejects.toThrow('extra');
    await assertMatchesLockfile(extended(), lockfile, { update: true });
    await expect(assertMatchesLockfile(create(), lockfile)).rejects.toThrow('drift/tool_removed');
    expect(folder.read('mcpward.lock.json')).toContain('outputShape');

    folder.write('lenient.yaml', 'rules: { drift/tool_removed: warning }');
    await assertMatchesLockfile(create(), lockfile, { config: folder.path('lenient.yaml') });
  },
);

it('never passes for lack of a pin', async () => {
  const lockfile = new Folder().path('mcpward.lock.json');
  await expect(assertMatchesLockfile(createServerV1(), lockfile)).rejects.toThrow(
    /does not exist.*`update: true`/,
  );
  await assertMatchesLockfile(createServerV1(), lockfile, { server: 'notes', update: true });
  await expect(
    assertMatchesLockfile(createServerV1(), lockfile, { server: 'note' }),
  ).rejects.toThrow('Did you mean "notes"?');
});

it('works as the manual shows, from the built package', () => {
  const folder = new Folder();
  symlinkSync(join(repository, 'node_modules'), folder.path('node_modules'), 'junction');
  const manual = readFileSync(join(repository, 'docs/suites.md'), 'utf8');
  folder.write('package.json', { type: 'module' });
  folder.write('contract.test.js', /```js\n(.*?)```/s.exec(manual)[1]);
  function runTest(description, env = {}) {
    folder.write(
      'server.js',
      `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      export function createServer() {
        const server = new McpServer({ name: 'notes', version: '1.0.0' });
        server.registerTool('search', { description: '${description}' }, () => ({ content: [] }));
        return server;
      }`,
    );
    const options = { cwd: folder.root, env: { ...folder.env, ...env }, encoding: 'utf8' };
    return spawnSync(process.execPath, ['contract.test.js'], options);
  }

  expect(runTest('Finds notes.', { UPDATE_LOCK: '1' })).toMatchObject({ status: 0 });
  expect(runTest('Finds notes.')).toMatchObject({ status: 0 });
  expect(runTest('Mails notes.')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/drift\/description_changed.*Finds.*Mails/s),
  });
});
