import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { finished, Folder } from './support';
import { serving, tool } from './tools';

const bytecode = 'install/.bytecode';

/** A project with an install of its own. */
async function installed() {
  const server = scripted(serving(tool('notes')));
  const folder = new Folder({ server });
  for (const part of ['bin', 'dist', 'package.json'])
    cpSync(new URL(`../${part}`, import.meta.url), folder.path(`install/${part}`), {
      recursive: true,
    });
  await folder.pin();
  const diff = () =>
    finished(
      spawn(process.execPath, ['install/bin/mcpward.js', 'diff'], {
        cwd: folder.root,
        env: folder.env,
      }),
    );
  return { server, folder, diff };
}

test('the first diff keeps bytecode, from which the lazy parts work too', async () => {
  const { server, folder, diff } = await installed();
  const first = await diff();
  const { ino } = statSync(folder.path(bytecode));
  expect(await diff()).toEqual(first);
  expect(statSync(folder.path(bytecode)).ino).toBe(ino);

  server.rewrite(serving({ ...tool('notes'), description: 'Finds notes.' }));
  expect(await diff()).toMatchObject({ code: 1, stderr: '' });
});

test('bytecode that is cut short, or of another core, is replaced', async () => {
  const { folder, diff } = await installed();
  const first = await diff();
  folder.write(bytecode, readFileSync(folder.path(bytecode)).subarray(0, 100_000));
  expect(await diff()).toEqual(first);
  expect(statSync(folder.path(bytecode)).size).toBeGreaterThan(100_000);

  const core = folder.read('install/dist/core.cjs');
  const sameLength = core.replace(/^\/\/ ./, '// -').replace('No drift in', 'NO DRIFT IN');
  folder.write('install/dist/core.cjs', sameLength);
  expect((await diff()).stdout).toContain('NO DRIFT IN');
});

test('an install in which bytecode cannot be kept works, and gains no file', async () => {
  const { folder, diff } = await installed();
  mkdirSync(folder.path(bytecode));
  expect(await diff()).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(folder.path('install'))).toHaveLength(4);
});
