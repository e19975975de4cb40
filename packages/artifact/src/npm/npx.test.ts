import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { libraryFiles, tarballOf, writeFiles } from '@mcpward/fixtures/packages';
import { describe, expect, test } from 'vitest';
import { idsIn, project, toolFiles } from '../../test/project';

const echo = (word) => `console.log('${word}', JSON.stringify(process.argv.slice(2)))`;

describe.skipIf(process.platform === 'win32')('a call of npx', () => {
  test('keeps its wrappers and arguments, and starts the stored bytes', async () => {
    const { publish, prepare, start, env } = await project();
    publish(
      toolFiles('1.0.0', `#!/usr/bin/env node\n${echo('ran')}; console.log(process.env.A ?? '')`),
    );
    const floating = await prepare('npx -y tool -y "a b"');
    expect(floating.launch.floating).toEqual({ written: 'tool', pinned: 'tool@1.0.0' });
    expect(await start(floating)).toBe('ran ["-y","a b"]');

    const locked = { pinned: floating.identity.artifact, locked: true };
    const lines = {
      'npm exec --yes --package=tool@1 -- tool x': 'ran ["x"]',
      'npm exec tool -- x': 'ran ["x"]',
      'pnpm dlx tool x': 'ran ["x"]',
      'bunx tool@1.0.0 -- x': 'ran ["--","x"]',
      'npx -p tool -c "tool $HOME"': `ran ["${env.HOME}"]`,
      'env A=1 npx tool x': 'ran ["x"]\n1',
      [`sh -c "A=2 exec npx -y tool 'a  b' $HOME"`]: `ran ["a  b","${env.HOME}"]\n2`,
    };
    for (const [line, printed] of Object.entries(lines)) {
      expect(await start(await prepare(line, locked)), line).toBe(printed);
    }
  });

  test("takes the project's or the global copy where npx would, and asks no registry", async () => {
    const { root, env, prepare, start, requests, publish } = await project();
    writeFiles(root, {
      ...toolFiles('1.0.0', echo('own'), { bin: { serve: 'index.js' } }, 'node_modules/tool'),
      ...libraryFiles('helper', '3.0.0', { under: 'node_modules/helper' }),
      'node_modules/.bin/.keep': '',
    });
    symlinkSync('../tool/index.js', join(root, 'node_modules/.bin/serve'));
    writeFiles(
      env.npm_config_prefix,
      toolFiles('2.0.0', echo('global'), {}, 'lib/node_modules/tool'),
    );
    for (const line of ['npx serve', 'npx tool@^1', 'npx -p helper -p tool serve']) {
      const code = await prepare(line);
      expect([idsIn(code), code.launch.floating, await start(code)]).toEqual([
        ['tool@1.0.0'],
        undefined,
        'own []',
      ]);
    }
    expect(await start(await prepare('npx tool@2'))).toBe('global []');
    expect((await prepare('npx --no-install absent')).identity.artifact.packages).toBeUndefined();
    expect(requests).toEqual([]);

    publish(toolFiles('3.0.0', echo('fetched')));
    expect(await start(await prepare('npx tool@latest'))).toBe('fetched []');
  });

  test("follows the project's .npmrc, and gives an archive and a folder the same digests", async () => {
    const { root, env, url, publish, prepare, start } = await project();
    env.npm_config_registry = `${url}/elsewhere/`;
    const files = toolFiles('1.0.0', echo('ran'), { dependencies: { '@acme/dep': '1' } });
    const dependency = libraryFiles('@acme/dep', '1.0.0');
    publish(dependency);
    writeFiles(root, { '.npmrc': `@acme:registry = "${url}"\r\npackage-lock=false\r\n` });
    writeFileSync(join(root, 'tool.tgz'), tarballOf(files));
    const packed = await prepare('npx -y --package ./tool.tgz tool');
    expect(idsIn(packed)).toEqual(['@acme/dep@1.0.0', 'tool@1.0.0']);
    expect(JSON.stringify(packed.identity)).not.toMatch(new RegExp(`${root}|${url}`));
    expect(await start(packed)).toBe('ran []');

    writeFiles(join(root, 'vendor'), files);
    writeFiles(join(root, 'vendor/node_modules/@acme/dep'), dependency);
    const digestsIn = ({ identity }) => identity.artifact.packages.map(({ digest }) => digest);
    expect(digestsIn(await prepare('npx ./vendor'))).toEqual(digestsIn(packed));
  });
});
