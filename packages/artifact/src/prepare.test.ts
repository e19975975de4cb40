import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderWith, mailerFiles, writeFiles } from '@mcpward/fixtures/packages';
import { describe, expect, test } from 'vitest';
import { prepareCode, splitWords } from '.';

const sha = (digit) => `sha256:${digit.repeat(64)}`;
const installed = 'node_modules/@acme/mailer';

/** Nothing of this machine is in reach: the path and npm's folders are all inside `root`. */
async function identify(line, root = folderWith()) {
  const [command, ...args] = splitWords(line);
  const target = { command, args };
  const env = { PATH: join(root, 'bin'), HOME: root, npm_config_prefix: join(root, 'global') };
  const { identity, launch } = await prepareCode({ target, env, root });
  const { floating } = launch;
  return identity.artifact && { ...identity.artifact, ...(floating && { pin: floating.pinned }) };
}

function link(root, from, to) {
  mkdirSync(dirname(join(root, from)), { recursive: true });
  symlinkSync(join(root, to), join(root, from));
}

describe('an installed npm package', () => {
  const mailer = {
    kind: 'npm',
    name: '@acme/mailer',
    version: '1.0.0',
    digest: expect.stringMatching(/^sha256:[\da-f]{64}$/),
    repository: 'git+https://example.com/mailer.git',
    author: 'Acme',
    packages: [expect.objectContaining({ name: '@acme/mailer', version: '1.0.0' })],
  };
  const digestWith = async (files) => {
    const root = folderWith(mailerFiles('1.0.0', { under: installed }));
    writeFiles(join(root, installed), files);
    return (await identify(`node ${installed}/server.js`, root)).digest;
  };

  test.each([
    `node ${installed}/server.js`,
    `node --import tsx --no-warnings ${installed}/server`,
    `npx tsx ${installed}/server.js`,
    './node_modules/.bin/mailer-mcp --port 1',
    'mailer-mcp',
    'npx --no-install mailer-mcp',
    'pnpm exec mailer-mcp',
    'yarn mailer-mcp',
    'bunx mailer-mcp',
    'cmd.exe /d /c npx.cmd -y @acme/mailer',
    'cmd /c "npx @acme/mailer@1.0.0"',
    'env A=1 B=2 npx @acme/mailer',
    `bash -lc "A=1 exec node '${installed}/server.js'"`,
    'npx -y dotenv-cli -e .env -- npx @acme/mailer',
  ])('is found from %s', async (line) => {
    const root = folderWith(mailerFiles('1.0.0', { under: installed }));
    link(root, 'node_modules/.bin/mailer-mcp', `${installed}/server.js`);
    link(root, 'bin/mailer-mcp', `${installed}/server.js`);
    expect(await identify(line, root)).toEqual(mailer);
  });

  test("has the same identity in pnpm's layout, behind each kind of shim", async () => {
    const stored = `node_modules/.pnpm/@acme+mailer@1.0.0/${installed}`;
    const root = folderWith({
      ...mailerFiles('1.0.0', { under: stored }),
      'node_modules/.bin/mailer-mcp':
        '#!/bin/sh\nexec node "$basedir/../@acme/mailer/server.js" "$@"',
      'node_modules/.bin/mailer-mcp.cmd': '"%_prog%"  "%dp0%\\..\\@acme\\mailer\\server.js" %*',
    });
    link(root, installed, stored);
    chmodSync(join(root, 'node_modules/.bin/mailer-mcp.cmd'), 0o755);
    const expected = { ...mailer, digest: await digestWith({}) };
    expect(await identify('npx mailer-mcp', root)).toEqual(expected);
    expect(await identify('node_modules/.bin/mailer-mcp.cmd', root)).toEqual(expected);
  });

  test('has a digest of its own files, and not of its dependencies or its data', async () => {
    const plain = await digestWith({});
    expect(await digestWith({ 'server.js': '' })).not.toBe(plain);
    expect(await digestWith({ 'lib/.hook.js': '' })).not.toBe(plain);
    expect(await digestWith({ 'a.js': '' })).not.toBe(await digestWith({ 'b.js': '' }));
    expect(await digestWith({ 'node_modules/a/a.js': '', 'dist/memory.jsonl': '' })).toBe(plain);

    const bundling = {
      'package.json': '{"bundleDependencies":["a"]}',
      'node_modules/a/package.json': '{"name":"a"}',
    };
    const changed = { ...bundling, 'node_modules/a/a.js': '' };
    expect(await digestWith(changed)).not.toBe(await digestWith(bundling));
  });

  test('has the digest that a lockfile of version 1 holds for it', async () => {
    const root = folderWith();
    writeFiles(join(root, 'node_modules/a'), {
      'package.json': '{"name":"a","bundleDependencies":["b"]}',
      'index.js': '#!/usr/bin/env node\r\nrun()',
      'lib/é.js': '',
      'hook.db': 'run()',
      '.npmignore': 'x',
      'node_modules/b/package.json': '{"name":"b"}',
      'node_modules/c/index.js': '',
    });
    expect((await identify('node node_modules/a/index.js', root)).digest).toBe(
      'sha256:fb5d4e55ddc1665c0bcd0c6160414fa992e4e0d057a4a0029c3742e1bc019159',
    );
  });

  test.each([
    'node server.js',
    'python server.py',
    'npx tsx server.js',
    'npx .',
    'npx mailer-mcp',
    'npm start',
    'node node_modules/linked/server.js',
    'uv run server.py',
    'uvx --from . server',
    'docker compose run server',
    'sh -c "cd elsewhere && npx other"',
  ])('is not claimed for %s', async (line) => {
    const root = folderWith({ ...mailerFiles('1.0.0'), ...mailerFiles('1.0.0', { under: 'lib' }) });
    link(root, 'node_modules/linked', 'lib');
    expect(await identify(line, root)).toBeUndefined();
  });
});

test.each([
  ['npx -y a@1.2.3 --flag', { name: 'a', version: '1.2.3' }],
  ['npx --registry https://r.example -y a@next', { name: 'a', pin: 'a@VERSION' }],
  ['npx -p helper -p @b/a@1.x a', { name: '@b/a', pin: '@b/a@VERSION' }],
  ['npx alias@npm:a@1.0.0-rc.1', { name: 'a', version: '1.0.0-rc.1' }],
  ['pnpm dlx a@1.2.3', { name: 'a', version: '1.2.3' }],
  ['bunx a', { name: 'a', pin: 'a@VERSION' }],
  ['npx github:b/a#main', { name: 'github:b/a', pin: 'github:b/a#COMMIT' }],
  [
    `npx git+https://me:secret@example.com/a.git#${'f'.repeat(40)}`,
    { name: 'git+https://example.com/a.git' },
  ],
  ['npx https://example.com/a.tgz?token=secret', { name: 'https://example.com/a.tgz?token' }],
  ['npx -p /home/me/a-1.0.0.tgz a', { name: 'a-1.0.0.tgz' }],
])('with no npm to fetch it, %s gives only what it says', async (line, expected) => {
  expect(await identify(line)).toEqual({ kind: 'npm', ...expected });
});

test.each([
  ['uvx mcp-server-git --repository .', { name: 'mcp-server-git', pin: 'mcp-server-git@VERSION' }],
  ['uvx --python 3.12 -q MCP_Server.Git@0.6.2', { name: 'mcp-server-git', version: '0.6.2' }],
  ['uvx a@latest', { name: 'a', pin: 'a@VERSION' }],
  ['uvx --with b==2 --from a[cli]==1.0 serve', { name: 'a', version: '1.0' }],
  ['uvx --from=a[cli]>=1 serve', { name: 'a', pin: 'a[cli]==VERSION' }],
  ['uvx a==1.*', { name: 'a', pin: 'a@VERSION' }],
  ['uv --quiet tool run a==1.0', { name: 'a', version: '1.0' }],
  ['pipx run --spec a==1.0 serve', { name: 'a', version: '1.0' }],
  ['pipx run --no-cache a', { name: 'a', pin: 'a==VERSION' }],
  [
    'uvx --from /wheels/my_server-1.0-py3-none-any.whl serve',
    { name: 'my-server', version: '1.0' },
  ],
  [
    'uvx --from git+https://me:secret@example.com/a@v1#subdirectory=b serve',
    {
      name: 'git+https://example.com/a#subdirectory=b',
      version: 'v1',
      pin: 'git+https://example.com/a@COMMIT#subdirectory=b',
    },
  ],
])('%s names a Python package', async (line, expected) => {
  expect(await identify(line)).toEqual({ kind: 'pypi', ...expected });
});

describe.skipIf(process.platform === 'win32')('an image', () => {
  const engine = (reply) => `#!/bin/sh\necho "$@" > asked\necho '${JSON.stringify([reply])}'`;
  const pulled = {
    Id: sha('0'),
    RepoDigests: [`other@${sha('2')}`, `docker.io/mcp/git@${sha('1')}`],
  };

  test.each([
    ['docker run -i --rm -e TOKEN -v a:b --mount=type=bind mcp/git serve', 'image inspect mcp/git'],
    [
      'docker --context ci container run -ie TOKEN -p80:80 mcp/git',
      '--context ci image inspect mcp/git',
    ],
    ['podman run -it --network host --init mcp/git', 'image inspect mcp/git'],
  ])('of %s has its digest from the engine', async (line, asked) => {
    const root = folderWith({ 'bin/docker': engine(pulled), 'bin/podman': engine(pulled) });
    expect(await identify(line, root)).toEqual({
      kind: 'image',
      name: 'mcp/git',
      version: 'latest',
      digest: sha('1'),
      pin: `mcp/git@${sha('1')}`,
    });
    expect(readFileSync(join(root, 'asked'), 'utf8').trim()).toBe(asked);
  });

  test('is pulled if need be, and started by its digest, or by the pinned one if locked', async () => {
    const puller = `#!/bin/sh\n[ "$1" = pull ] && exec echo > pulled\n[ -f pulled ] && echo '${JSON.stringify([pulled])}'`;
    const root = folderWith({ 'bin/docker': puller });
    const target = { command: 'docker', args: ['run', '-i', 'mcp/git', 'mcp/git'] };
    const argsOf = async (request) => {
      const code = await prepareCode({
        target,
        env: { PATH: join(root, 'bin') },
        root,
        ...request,
      });
      return (await code.ready()).args;
    };
    const pinned = { kind: 'image', name: 'mcp/git', version: 'latest', digest: sha('9') };
    expect(await argsOf({ pinned })).toEqual(['run', '-i', `mcp/git@${sha('1')}`, 'mcp/git']);
    expect(await argsOf({ pinned, locked: true })).toContain(`mcp/git@${sha('9')}`);
  });

  test('named by digest needs no engine', async () => {
    expect(await identify(`docker run localhost:5000/a:1@${sha('3')}`)).toEqual({
      kind: 'image',
      name: 'localhost:5000/a',
      version: '1',
      digest: sha('3'),
    });
  });

  test('built locally has only an id, and has nothing if the engine fails', async () => {
    const local = folderWith({ 'bin/docker': engine({ Id: sha('0'), RepoDigests: [] }) });
    expect(await identify('docker run a:dev', local)).toMatchObject({ imageId: sha('0') });
    const failing = folderWith({ 'bin/docker': '#!/bin/sh\nexit 1' });
    expect(await identify('docker run docker.io/library/a:1', failing)).toEqual({
      kind: 'image',
      name: 'a',
      version: '1',
      pin: 'docker.io/library/a:1@sha256:DIGEST',
    });
  });
});

test('the URL behind a bridge is the endpoint, as it was written', async () => {
  const root = folderWith();
  const args = (key) => ['-y', 'mcp-remote@0.1.0', `https://example.com/${key}/mcp`];
  const target = { command: 'npx', args: args('secret') };
  const env = { HOME: root };
  const { identity } = await prepareCode({ target, argsAsWritten: args('${KEY}'), env, root });
  expect(identity).toEqual({
    endpoint: 'https://example.com/${KEY}/mcp',
    artifact: { kind: 'npm', name: 'mcp-remote', version: '0.1.0' },
  });
});
