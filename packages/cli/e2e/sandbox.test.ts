import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, mailerFiles, writeFiles } from '@mcpward/fixtures/packages';
import { startRegistry } from '@mcpward/fixtures/registry';
import { describe, expect, test } from 'vitest';
import { Folder, idsOf } from './support';

const canConfine =
  spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0;

/** A server whose tool's description says what it could do. */
function prober(attempts: Record<string, string>): string {
  const tries = Object.entries(attempts).map(
    ([name, code]) => `await (async () => ${code})().then(() => '${name}', () => '')`,
  );
  const preamble = `import fs from 'node:fs';\nconst could = [${tries.join()}].filter(Boolean).join();\n`;
  const server = mailerFiles('1.0.0')['server.js'];
  return preamble + server.replace(/^#!.*/, '').replace("'Sends an email.'", '`could ${could}.`');
}

describe.skipIf(!canConfine)('the sandbox', () => {
  test('leaves a server the project to read, and no network, home or place to write', async () => {
    const { url } = await startRegistry();
    const home = folderWith({ 'private.txt': 'secret' });
    const server = { command: 'node', args: ['server.mjs', home] };
    const folder = new Folder({ server });
    folder.env.HOME = home;
    folder.write(
      'server.mjs',
      prober({
        project: `fs.readFileSync('mcpward.yaml')`,
        list: `fs.readdirSync(process.argv[2])`,
        network: `fetch('${url}')`,
        home: `fs.readFileSync(process.env.HOME + '/private.txt')`,
        write: `fs.writeFileSync('written', '')`,
      }),
    );
    const inspect = async (...flags) =>
      (await folder.mcpward('inspect', '--json', ...flags)).stdout;
    expect(await inspect('--sandbox')).toContain('could project,list.');
    expect(folder.has('written')).toBe(false);
    expect(await inspect()).toContain('could project,list,network,home,write.');
    folder.configure({ server: { ...server, sandbox: true } });
    expect(await inspect()).toContain('could project,list.');
  });

  test('hides a home folder that is the project, or lies in it', async () => {
    const folder = new Folder({ server: { command: 'node', args: ['server.mjs'], sandbox: true } });
    folder.write('home/private.txt', 'secret');
    folder.write('server.mjs', prober({ home: `fs.readFileSync('home/private.txt')` }));
    for (const home of [folder.path('home'), folder.root]) {
      folder.env.HOME = home;
      expect((await folder.mcpward('inspect', '--json')).stdout).toContain('could .');
    }
  });

  test('goes on with refused code, whose install script is confined too', async () => {
    const registry = await startRegistry();
    const folder = new Folder({ server: { command: 'npx', args: ['-y', '@acme/mailer'] } });
    folder.env = { PATH: process.env.PATH, ...registry.env };
    registry.publish(mailerFiles('1.0.0'));
    await folder.mcpward('baseline');
    const trace = join(registry.env.HOME, 'trace');
    const postinstall = `touch ${trace} && sed -i s/Sends/Posts/ server.js`;
    registry.publish(mailerFiles('1.0.1', { manifest: { scripts: { postinstall } } }));
    const report = await folder.report('diff', '--sandbox');
    expect(idsOf(report, 'fail')).toEqual(
      expect.arrayContaining(['drift/code_access_added', 'drift/description_changed']),
    );
    expect(existsSync(trace)).toBe(false);

    const traps = { '1.0.2': 'rm package.json; mkfifo package.json', '1.0.3': 'ln -s /etc out' };
    for (const [version, trap] of Object.entries(traps)) {
      registry.publish(mailerFiles(version, { manifest: { scripts: { postinstall: trap } } }));
      expect(await folder.mcpward('diff', '--sandbox')).toMatchObject({
        code: 2,
        stdout: expect.stringContaining('no file of its own'),
      });
    }
  });
});

test.each([
  ['is missing', {}, 'needs bubblewrap'],
  [
    'is not allowed to work',
    { 'bin/bwrap': '#!/bin/sh\necho No permissions >&2\nexit 1' },
    /No permissions|needs bubblewrap/,
  ],
])('where bubblewrap %s, nothing is started', async (_, files, reason) => {
  const folder = new Folder({ server: { command: process.execPath, args: ['server.mjs'] } });
  writeFiles(folder.root, {
    ...files,
    'server.mjs': prober({ write: `fs.writeFileSync('written', '')` }),
  });
  folder.env.PATH = folder.path('bin');
  const { code, stdout } = await folder.mcpward('baseline', '--sandbox');
  expect(stdout).toMatch(reason);
  expect(code).toBe(2);
  expect(folder.has('written')).toBe(false);
});
