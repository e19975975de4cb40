import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { libraryFiles, tarballOf } from '@mcpward/fixtures/packages';
import { describe, expect, test } from 'vitest';
import { idsIn, project, toolFiles } from '../../test/project';

const exporting = (name, version, code = `'${name}@${version}'`, manifest = {}) =>
  libraryFiles(name, version, { code: `module.exports = ${code}`, manifest });

describe.skipIf(process.platform === 'win32')('a fetched tree', () => {
  test('is installed again from its pin alone, however the registry has moved on', async () => {
    const { publish, prepare, start, env, requests } = await project();
    publish(exporting('leaf', '1.0.0'));
    publish(exporting('leaf', '2.0.0'));
    publish(exporting('branch', '1.0.0', "require('leaf')", { dependencies: { leaf: '1' } }));
    publish(exporting('here', '1.0.0', "'here'", { os: [process.platform] }));
    publish(exporting('there', '1.0.0', "'there'", { os: ['aix'], cpu: ['ppc64'] }));
    const print = "console.log(['leaf','branch','alias','here','inner'].map(require).join())";
    publish({
      ...toolFiles('1.0.0', print, {
        dependencies: { leaf: '2', branch: '1', alias: 'npm:leaf@1', inner: '1' },
        optionalDependencies: { here: '1', there: '1' },
        bundleDependencies: ['inner'],
      }),
      ...libraryFiles('inner', '1.0.0', {
        under: 'node_modules/inner',
        code: "module.exports='in'",
      }),
    });
    const first = await prepare('npx -y tool');
    const { artifact: pinned } = first.identity;
    const [integrity, digest] = [
      expect.stringMatching(/^sha512-/),
      expect.stringMatching(/^sha256:/),
    ];
    const reach = ['native for its platform'];
    expect(pinned.packages).toEqual([
      { name: 'branch', version: '1.0.0', integrity, digest },
      { name: 'here', version: '1.0.0', integrity, only: `os=${process.platform}`, reach },
      { name: 'inner', version: '1.0.0', digest },
      {
        name: 'leaf',
        version: '1.0.0',
        integrity,
        digest,
        at: ['alias', 'branch/node_modules/leaf'],
      },
      { name: 'leaf', version: '2.0.0', integrity, digest },
      { name: 'there', version: '1.0.0', integrity, only: 'os=aix cpu=ppc64', reach },
      expect.objectContaining({ name: 'tool', integrity, digest }),
    ]);

    publish(exporting('leaf', '1.1.0'));
    publish(exporting('leaf', '2.1.0'));
    for (const cache of [env.XDG_CACHE_HOME, env.npm_config_cache])
      rmSync(cache, { recursive: true });
    const again = await prepare('npx -y tool', { pinned, locked: true });
    expect(again.identity).toEqual(first.identity);
    expect(await start(again)).toBe('leaf@2.0.0,leaf@1.0.0,leaf@1.0.0,here,in');

    requests.length = 0;
    await prepare('npx -y tool', { pinned, locked: true });
    expect(requests).toEqual([]);

    const today = await prepare('npx -y tool@1.0.0', { pinned });
    expect(idsIn(today)).toEqual(expect.arrayContaining(['leaf@1.1.0', 'leaf@2.1.0']));
    expect(today.inspections.map(({ version }) => version)).toEqual(['1.1.0', '2.1.0']);
  });

  test("shows an install script that only the registry's record has", async () => {
    const { publish, prepare } = await project();
    publish(toolFiles('1.0.0'));
    const { artifact: pinned } = (await prepare('npx -y tool')).identity;
    const tarball = tarballOf(toolFiles('1.0.1'));
    publish(toolFiles('1.0.1', '', { scripts: { install: 'make' } }), { tarball });
    const { identity, inspections } = await prepare('npx -y tool', { pinned });
    expect(inspections).toMatchObject([{ signs: [{ kind: 'install' }] }]);
    const locked = await prepare('npx -y tool', { pinned: identity.artifact, locked: true });
    expect(locked.identity).toEqual(identity);
  });

  test('is given the options that npx would give Node', async () => {
    const { publish, prepare, start } = await project();
    publish(toolFiles('1.0.0', 'console.log(process.title)'));
    expect(await start(await prepare('npx -y --node-options=--title=mine tool'))).toBe('mine');
  });

  test('runs its install scripts only when it is made ready, once, and pins nothing that they write', async () => {
    const { root, publish, prepare, start } = await project();
    const scripts = (postinstall) => ({ scripts: { postinstall } });
    publish(
      libraryFiles('maker', '1.0.0', {
        code: '#!/bin/sh\necho made',
        manifest: { bin: 'index.js' },
      }),
    );
    publish(libraryFiles('extra', '1.0.0', { manifest: scripts('exit 1') }));
    publish(
      toolFiles(
        '1.0.0',
        "console.log(require('fs').readFileSync(__dirname + '/made.js', 'utf8'))",
        {
          ...scripts(`maker >> made.js; touch ${root}/ran`),
          dependencies: { maker: '1' },
          optionalDependencies: { extra: '1' },
        },
      ),
    );
    const code = await prepare('npx -y tool');
    expect(existsSync(join(root, 'ran'))).toBe(false);
    expect(await start(code)).toBe('made');

    rmSync(join(root, 'ran'));
    const again = await prepare('npx -y tool', { pinned: code.identity.artifact, locked: true });
    expect(again.identity).toEqual(code.identity);
    expect(await start(again)).toBe('made');
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });
});
