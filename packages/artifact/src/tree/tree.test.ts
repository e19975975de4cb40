import {
  existsSync,
  mkdirSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { folderWith, libraryFiles, writeFiles } from '@mcpward/fixtures/packages';
import { describe, expect, test } from 'vitest';
import { prepareCode } from '..';

const server = 'node_modules/server';
const release = (name, version, under, dependencies = {}, manifest = {}) =>
  libraryFiles(name, version, {
    under,
    code: `// ${name}`,
    manifest: { dependencies, ...manifest },
  });
const [ofServer, ofBranch] = [
  { branch: '1', leaf: '2' },
  { leaf: '1', server: '*' },
];
const hoisted = {
  ...release('server', '1.0.0', server, ofServer),
  ...release('branch', '1.0.0', 'node_modules/branch', ofBranch),
  ...release('leaf', '1.0.0', 'node_modules/branch/node_modules/leaf'),
  ...release('leaf', '2.0.0', 'node_modules/leaf'),
  ...release('unrelated', '1.0.0', 'node_modules/unrelated'),
};

function read(root, pinned) {
  const target = { command: 'node', args: [`${server}/index.js`] };
  return prepareCode({ target, env: { XDG_CACHE_HOME: join(root, 'cache') }, root, pinned });
}

function link(root, from, to) {
  mkdirSync(dirname(join(root, from)), { recursive: true });
  symlinkSync(join(root, to), join(root, from));
}

/** What an edit changes, as the files by package. */
async function changedBy(edit, files = hoisted) {
  const root = folderWith(files);
  const { artifact } = (await read(root)).identity;
  if (typeof edit === 'function') await edit(root);
  else writeFiles(root, edit);
  const { inspections } = await read(root, artifact);
  return Object.fromEntries(inspections.map(({ name, changedFiles }) => [name, changedFiles]));
}

describe.skipIf(process.platform === 'win32')('an installed tree', () => {
  test('has the same pin hoisted, nested and linked', async () => {
    const nested = folderWith({
      ...release('server', '1.0.0', server, ofServer),
      ...release('branch', '1.0.0', `${server}/node_modules/branch`, ofBranch),
      ...release('leaf', '1.0.0', `${server}/node_modules/branch/node_modules/leaf`),
      ...release('leaf', '2.0.0', `${server}/node_modules/leaf`),
    });
    link(nested, `${server}/node_modules/.bin/leaf`, `${server}/node_modules/leaf/index.js`);

    const at = (id, name = id.split('@')[0]) => `node_modules/.pnpm/${id}/node_modules/${name}`;
    const linked = folderWith({
      ...release('server', '1.0.0', at('server@1'), ofServer),
      ...release('branch', '1.0.0', at('branch@1'), ofBranch),
      ...release('leaf', '1.0.0', at('leaf@1')),
      ...release('leaf', '2.0.0', at('leaf@2')),
      [`${at('server@1')}/node_modules/.bin/leaf`]: '#!/bin/sh\nexec node "/a/machine/path" "$@"',
    });
    link(linked, server, at('server@1'));
    link(linked, at('server@1', 'branch'), at('branch@1'));
    link(linked, at('server@1', 'leaf'), at('leaf@2'));
    link(linked, at('branch@1', 'leaf'), at('leaf@1'));

    const { identity } = await read(folderWith(hoisted));
    expect(identity.artifact.packages.map(({ name, version }) => `${name}@${version}`)).toEqual([
      'branch@1.0.0',
      'leaf@1.0.0',
      'leaf@2.0.0',
      'server@1.0.0',
    ]);
    expect((await read(nested)).identity).toEqual(identity);
    expect((await read(linked)).identity).toEqual(identity);
  });

  test.each([
    ['node_modules/leaf/index.js', 'other', { leaf: ['index.js'] }],
    [`${server}/lib/.hidden`, '', { server: ['lib/.hidden'] }],
    [`${server}/hook.db`, 'module.exports = 1', { server: ['hook.db'] }],
    [`${server}/odd.db`, 'if (0) f() = 1', { server: ['odd.db'] }],
    [`${server}/hook.log`, 'import "./other.js"', { server: ['hook.log'] }],
    [`${server}/addon.sqlite`, '\x7fELF', { server: ['addon.sqlite'] }],
    [`${server}/.npmignore`, 'run()', { server: ['.npmignore'] }],
    [
      `${server}/node_modules/undeclared/index.js`,
      '',
      { server: ['node_modules/undeclared/index.js'] },
    ],
    [`${server}/node_modules/.bin/hook`, 'run()', { server: ['node_modules/.bin/hook'] }],
    ['node_modules/leaf.js', '', { server: ['../leaf.js'] }],
    [`${server}/node_modules/leaf/index.js`, '', { leaf: undefined }],
  ])('counts %s, and names it', async (path, content, expected) => {
    expect(await changedBy({ [path]: content })).toEqual(expected);
  });

  test('counts a file whose name is not UTF-8', async () => {
    const file = (root) => Buffer.concat([Buffer.from(join(root, server, 'a')), Buffer.of(0xff)]);
    expect(await changedBy((root) => writeFileSync(file(root), ''))).toEqual({ server: ['a%FF'] });
  });

  test('does not count what a server or a package manager writes', async () => {
    const files = { ...hoisted, [`${server}/bin`]: '#!/usr/bin/env node\r\nrun()\r\n' };
    const written = {
      [`${server}/bin`]: '#!/usr/bin/env node\nrun()\r\n',
      [`${server}/memory.jsonl`]: '{"a":"(1)"}\n{"a":2}\n',
      [`${server}/state.db`]: 'SQLite format 3\0',
      [`${server}/logs/today.log`]: '1767225600',
      [`${server}/.npmignore`]: 'test\n*.log\n',
      'node_modules/unrelated/index.js': 'other()',
    };
    expect(await changedBy(written, files)).toEqual({});
  });

  test('holds what an install script built apart, by platform', async () => {
    const files = release('server', '1.0.0', server, {}, { scripts: { install: 'make' } });
    const pinOf = async (built) =>
      (await read(folderWith({ ...files, ...built }))).identity.artifact.packages[0];
    const built = {
      [`${server}/build/a.node`]: '\x7fELF',
      [`${server}/build/Makefile`]: '/home/me',
      [`${server}/build/config.gypi`]: '# /home/me',
    };
    expect(await pinOf(built)).toMatchObject({
      digest: (await pinOf({})).digest,
      built: expect.stringContaining(process.platform),
    });
    const swapped = { [`${server}/build/a.node`]: '\x7fELF other' };
    expect(await changedBy(swapped, { ...files, ...built })).toHaveProperty('server');
    expect(await changedBy({ [`${server}/build/a.txt`]: 'run()' }, { ...files, ...built })).toEqual(
      {
        server: ['build/a.txt'],
      },
    );
    expect(await changedBy({ [`${server}/build/a.txt`]: '' }, files)).toHaveProperty('server');
  });

  test('is read again after an edit that keeps size and time', async () => {
    const root = folderWith(hoisted);
    const file = join(root, 'node_modules/leaf/index.js');
    utimesSync(file, 1000, 1000);
    // Only a file that is older than a tick of the clock gets into the index.
    await sleep(100);
    const { artifact } = (await read(root)).identity;
    writeFileSync(file, 'x'.repeat(statSync(file).size));
    utimesSync(file, 1000, 1000);
    expect((await read(root, artifact)).inspections).toMatchObject([{ name: 'leaf' }]);
  });

  test.each([
    'node_modules/leaf/new.js',
    'node_modules/leaf.js',
    `${server}/node_modules/leaf/index.js`,
  ])('sees %s once it is known by its status', async (path) => {
    const root = folderWith(hoisted);
    await sleep(100);
    const { artifact } = (await read(root)).identity;
    rmSync(join(root, 'cache/mcpward/indexes'), { recursive: true });
    expect((await read(root, artifact)).identity.artifact).toEqual(artifact);
    expect(existsSync(join(root, 'cache/mcpward/indexes'))).toBe(false);
    writeFiles(root, { [path]: '' });
    expect((await read(root, artifact)).inspections).toHaveLength(1);
  });

  test.each([
    ['a link that leaves the package', (root) => link(root, `${server}/out.js`, 'elsewhere.js')],
    ['more than 64 deep', (root) => writeFiles(root, { [`${server}/${'a/'.repeat(70)}b`]: '' })],
    ['index.js is larger than', (root) => truncateSync(join(root, server, 'index.js'), 2 ** 30)],
  ])('is refused with "%s"', async (message, edit) => {
    await expect(changedBy(edit)).rejects.toThrow(message);
  });
});
