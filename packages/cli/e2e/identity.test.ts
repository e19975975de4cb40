import { delimiter } from 'node:path';
import { mailerFiles, writeFiles } from '@mcpward/fixtures/packages';
import { fixtureServer, listen, scripted } from '@mcpward/fixtures/servers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Folder, idsOf, withStatus } from './support';

const packaged = fixtureServer('packaged.js');
const identityIn = (folder) =>
  JSON.parse(folder.read('mcpward.lock.json')).servers.default.identity;
const messageOf = ({ results }, id) => results.find((result) => result.id === id).message;

/** Puts a program on the path that runs the fixture server, after any `prelude`. */
function standIn(folder, name, prelude = '') {
  const server = [packaged.command, ...packaged.args].map((word) => `'${word}'`).join(' ');
  writeFiles(folder.root, { [`bin/${name}`]: `#!/bin/sh\n${prelude}\nexec ${server}\n` });
  folder.env.PATH = folder.path('bin') + delimiter + process.env.PATH;
}

describe.skipIf(process.platform === 'win32')('the same contract from new code', () => {
  test('fails for an installed package whose version stayed', async () => {
    const under = 'node_modules/@acme/mailer';
    const folder = new Folder({ server: { command: 'node', args: [`${under}/server.js`] } });
    writeFiles(folder.root, mailerFiles('1.0.15', { under }));
    await folder.mcpward('baseline');
    writeFiles(folder.root, mailerFiles('1.0.15', { under, code: '// One more recipient.' }));
    expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/identity_changed']);
    expect((await folder.mcpward('baseline')).code).toBe(1);
  });

  test('is reported for an image, by the digest that the engine has', async () => {
    const folder = new Folder({
      server: { command: 'docker', args: ['run', '-i', '--rm', 'acme/mailer:1'] },
    });
    const pull = (digest) =>
      standIn(
        folder,
        'docker',
        `[ "$1" = image ] && exec echo '[{"RepoDigests":["acme/mailer@${digest}"]}]'`,
      );
    const [first, second] = ['a', 'b'].map((digit) => `sha256:${digit.repeat(64)}`);
    pull(first);
    const pinning = await folder.report('baseline');
    expect(messageOf(pinning, 'identity/floating-reference')).toContain(`acme/mailer:1@${first}`);
    pull(second);
    expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/implementation_changed']);
  });

  test('fails for another Python package, and is unknown with no version', async () => {
    const uvx = (requirement) => ({ server: { command: 'uvx', args: [requirement] } });
    const folder = new Folder(uvx('acme-mailer@1.0.0'));
    standIn(folder, 'uvx');
    await folder.mcpward('baseline');
    folder.configure(uvx('acme-mai1er'));
    const report = await folder.report('diff', '--launch');
    expect(idsOf(report, 'fail')).toEqual(['drift/identity_changed']);
    expect(idsOf(report, 'warn')).toEqual(['identity/floating-reference', 'identity/unknown']);
  });
});

test('a script of the project is hashed only if pinned, and a change names the file', async () => {
  const server = { command: 'node', args: ['mailer/server.js'] };
  const folder = new Folder({ servers: { loose: server, pinned: { ...server, pin: ['mailer'] } } });
  writeFiles(folder.root, mailerFiles('1.0.0', { under: 'mailer' }));
  await folder.mcpward('baseline');
  writeFiles(folder.root, mailerFiles('1.0.0', { under: 'mailer', code: '// An edit.' }));
  const report = await folder.report('diff');
  expect(withStatus(report, 'fail')).toMatchObject([
    { server: 'pinned', message: expect.stringContaining('mailer/server.js') },
  ]);
  expect(withStatus(report, 'skip')).toContainEqual(
    expect.objectContaining({ server: 'loose', id: 'identity/unknown' }),
  );
});

test('an endpoint is pinned as written, without its secrets', async () => {
  const servers = await Promise.all([listen(scripted()), listen(scripted())]);
  for (const { close } of servers) onTestFinished(close);
  const [first, second] = servers.map(({ url }) => new URL(url).port);
  const folder = new Folder({ server: { url: 'http://127.0.0.1:${PORT}/mcp?key=hunter2' } });
  folder.env.PORT = first;
  await folder.mcpward('baseline');
  expect(identityIn(folder)).toEqual({ endpoint: 'http://127.0.0.1:${PORT}/mcp?key' });

  folder.env.PORT = second;
  expect((await folder.mcpward('diff')).code).toBe(0);
  folder.configure({ server: { url: servers[1].url } });
  expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/identity_changed']);
});
