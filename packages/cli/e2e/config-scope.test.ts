import { spawn } from 'node:child_process';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { binary, finished, Folder, withStatus } from './support';
import { serving, tool } from './tools';

test('a command in a subfolder works on the project above it', async () => {
  const { command, args } = scripted(serving(tool('notes')));
  const folder = new Folder({ server: { command, args, pin: ['src/*.js'] } });
  folder.write('.git/HEAD', '');
  folder.write('src/server.js', '');
  const below = (...words) =>
    finished(
      spawn(process.execPath, [binary, ...words], { cwd: folder.path('src'), env: folder.env }),
    );

  expect((await below('baseline')).code).toBe(0);
  expect(folder.has('mcpward.lock.json')).toBe(true);
  folder.write('src/server.js', 'changed');
  expect((await below('diff')).stdout).toContain('src/server.js changed');
  expect((await below('diff', '-o', '../mcpward.yaml')).stderr).toContain('overwrite the config');

  const refused = await below('init');
  expect(refused.code).toBe(2);
  expect(refused.stderr).toMatch(/\.\.\/mcpward\.yaml.*\n.*covers this folder too/);
  expect(folder.has('src/mcpward.yaml')).toBe(false);
  expect((await below('init', '--config', 'mcpward.yaml')).code).toBe(0);
  expect(folder.has('src/mcpward.yaml')).toBe(true);
});

test("a server's rules apply over the top-level ones, and to it alone", async () => {
  const id = 'schema/tool-description';
  const server = (name, rules = {}) => {
    const { command, args } = scripted(serving({ ...tool(name), description: undefined }));
    return { command, args, rules };
  };
  const folder = new Folder({
    rules: { [id]: 'error' },
    servers: { strict: server('notes'), lenient: server('weather', { [id]: 'off' }) },
  });
  const failed = withStatus(await folder.report('scan'), 'fail');
  expect(failed.map((result) => [result.server, result.id])).toEqual([['strict', id]]);

  folder.configure({ servers: { typo: server('notes', { 'schema/tool-descripton': 'off' }) } });
  const { code, stderr } = await folder.mcpward('scan');
  expect(code).toBe(2);
  expect(stderr).toMatch(/mcpward\.yaml:\d+:7: There is no rule.*\n.*Did you mean/);
});
