import { spawn } from 'node:child_process';
import { chownSync, cpSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { finished, Folder } from './support';
import { serving, tool } from './tools';

/** A project with an install and a cache of its own. */
async function installed() {
  const server = scripted(serving(tool('notes')));
  const folder = new Folder({ server });
  for (const part of ['bin', 'dist', 'package.json'])
    cpSync(new URL(`../${part}`, import.meta.url), folder.path(`install/${part}`), {
      recursive: true,
    });
  await folder.pin();
  const env = { ...folder.env, XDG_CACHE_HOME: folder.path('cache') };
  const diff = () =>
    finished(
      spawn(process.execPath, ['install/bin/mcpward.js', 'diff'], { cwd: folder.root, env }),
    );
  const bytecode = () => {
    const kept = folder.path('cache/mcpward/bytecode');
    return join(kept, readdirSync(kept)[0]!);
  };
  return { server, folder, diff, bytecode };
}

test('the first diff keeps bytecode, from which the lazy parts work too', async () => {
  const { server, diff, bytecode } = await installed();
  const first = await diff();
  const { ino } = statSync(bytecode());
  expect(await diff()).toEqual(first);
  expect(statSync(bytecode()).ino).toBe(ino);

  server.rewrite(serving({ ...tool('notes'), description: 'Finds notes.' }));
  expect(await diff()).toMatchObject({ code: 1, stderr: '' });
});

test('bytecode that is cut short, or of another core, is replaced', async () => {
  const { folder, diff, bytecode } = await installed();
  const first = await diff();
  truncateSync(bytecode(), 100_000);
  expect(await diff()).toEqual(first);
  expect(statSync(bytecode()).size).toBeGreaterThan(100_000);

  const core = 'install/dist/core.cjs';
  folder.write(core, folder.read(core).replace('No drift in', 'NO DRIFT IN'));
  expect((await diff()).stdout).toContain('NO DRIFT IN');
});

test.runIf(process.geteuid?.() === 0)("another user's bytecode is not run", async () => {
  const { diff, bytecode } = await installed();
  await diff();
  chownSync(bytecode(), 1, 1);
  await diff();
  expect(statSync(bytecode()).uid).toBe(0);
});

test('a cache folder that cannot be written is done without', async () => {
  const { folder, diff } = await installed();
  folder.write('cache', '');
  expect(await diff()).toMatchObject({ code: 0, stderr: '' });
});
