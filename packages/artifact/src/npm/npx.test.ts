import { execFile } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { folderWith, mailerFiles, packMailer, writeFiles } from '@mcpward/fixtures/packages';
import { startRegistry } from '@mcpward/fixtures/registry';
import { describe, expect, test } from 'vitest';
import { captureIdentity } from '..';
import { referenceOf } from '../launchers';

/** Runs real npm commands in an empty project, and says which release each of them ran. */
async function project() {
  const registry = await startRegistry();
  const root = folderWith({ 'package.json': '{"name":"app"}' });
  const env = { PATH: process.env.PATH, ...registry.env };
  const run = async (line) => {
    const [command, ...args] = line.split(' ');
    const running = promisify(execFile)(command, args, { cwd: root, env });
    running.child.stdin.end();
    const { stdout } = await running;
    const target = { command, args };
    const { artifact } = await captureIdentity({ target, env, root });
    const { floating } = (await referenceOf(target, env, root)) ?? {};
    return { ran: stdout.trim(), artifact, pin: floating?.pinnedForm(artifact) };
  };
  const publish = (version) =>
    registry.publish(mailerFiles(version, { code: `console.log('${version}');` }));
  return { root, env, run, publish };
}

const release = (version) => ({
  ran: version,
  artifact: { name: '@acme/mailer', version, digest: expect.stringMatching(/^sha256:/) },
});

describe.skipIf(process.platform === 'win32')('with real npm', () => {
  test('each spec finds the release that it ran, among several in the cache', async () => {
    const { run, publish } = await project();
    publish('1.0.15');
    const first = await run('npx -y @acme/mailer@latest');
    expect(first).toMatchObject({ ...release('1.0.15'), pin: '@acme/mailer@1.0.15' });

    publish('1.0.16');
    expect(await run('npx -y @acme/mailer@latest')).toMatchObject(release('1.0.16'));
    expect(await run('npm exec --yes --package=@acme/mailer -- mailer-mcp')).toMatchObject({
      ...release('1.0.16'),
      pin: '@acme/mailer@1.0.16',
    });
    expect(await run('npx -y -p @acme/mailer@1.0.15 mailer-mcp')).toEqual({
      ...first,
      pin: undefined,
    });
  });

  test("the project's own copy is found when npx takes it, and only then", async () => {
    const { run, publish } = await project();
    publish('1.0.0');
    await run('npm install @acme/mailer');
    publish('2.0.0');
    const own = { ...release('1.0.0'), pin: undefined };
    expect(await run('npx mailer-mcp')).toMatchObject(own);
    expect(await run('npx @acme/mailer@^1')).toMatchObject(own);
    expect(await run('npx -y @acme/mailer@^2')).toMatchObject(release('2.0.0'));

    // Only the registry knows which of the two copies is `latest`.
    const { artifact } = await run('npx -y @acme/mailer@latest');
    expect(artifact).toEqual({ kind: 'npm', name: '@acme/mailer' });
  });

  test('of several packages, the one with the bin is the server', async () => {
    const { root, run, publish } = await project();
    publish('1.0.0');
    writeFiles(root, { 'node_modules/helper/package.json': '{"name":"helper","version":"3.0.0"}' });
    expect(await run('npx -y -p helper -p @acme/mailer@1 mailer-mcp')).toMatchObject({
      ...release('1.0.0'),
      pin: '@acme/mailer@1.0.0',
    });
  });

  test('a global install wins over the registry, as it does for npx', async () => {
    const { run, publish } = await project();
    publish('1.0.0');
    await run('npm install --global @acme/mailer');
    publish('2.0.0');
    expect(await run('npx -y @acme/mailer')).toMatchObject(release('1.0.0'));
  });

  test('a tarball and a folder give the same identity, with a cache set in .npmrc', async () => {
    const { root, env, run } = await project();
    const code = "console.log('1.0.0');";
    delete env.npm_config_cache;
    writeFiles(root, {
      '.npmrc': 'cache = "${HOME}/elsewhere"\r\n',
      ...mailerFiles('1.0.0', { code, under: 'vendor' }),
    });
    copyFileSync(packMailer('1.0.0', code), join(root, 'mailer.tgz'));
    const packed = await run('npx -y --package ./mailer.tgz mailer-mcp');
    expect(packed).toMatchObject({ ...release('1.0.0'), pin: undefined });
    expect(await run('npx -y file:mailer.tgz')).toEqual(packed);
    expect(await run('npx -y ./vendor')).toEqual(packed);
  });
});
