import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeWheel } from '@mcpward/fixtures/wheels';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { idsIn, project } from '../../test/project';

const hasTools = ['uvx', 'python3'].every((name) => which.sync(name, { nothrow: true }));
const code = 'import sys, acme_leaf\ndef main(): print(acme_leaf.word, sys.argv[1:])';

async function wheelhouse() {
  const made = await project();
  const wheels = join(made.root, 'wheels');
  made.env.UV_OFFLINE = '1';
  const leaf = (version, word = version) =>
    writeWheel(wheels, 'acme-leaf', version, { code: `word = '${word}'` });
  leaf('1.0');
  const wheel = writeWheel(wheels, 'acme-tool', '1.0', { code, requires: ['acme-leaf'] });
  return { ...made, leaf, wheel, uvx: 'uvx --no-index --find-links wheels' };
}

describe.skipIf(!hasTools || process.platform === 'win32')('a package that uvx runs', () => {
  test('is pinned with its requirements, and the pinned ones are started', async () => {
    const { prepare, start, leaf, uvx, env } = await wheelhouse();
    const first = await prepare(`${uvx} Acme_Tool@latest`);
    const { artifact: pinned } = first.identity;
    expect(idsIn(first)).toEqual(['acme-leaf@1.0', 'acme-tool@1.0']);
    expect(first.launch.floating.pinned).toBe('Acme_Tool@1.0');

    leaf('1.1');
    const line = `${uvx} acme-tool@1.0 -x`;
    expect(await start(await prepare(line, { pinned }))).toBe("1.1 ['-x']");
    const locked = await prepare(line, { pinned, locked: true });
    expect(locked.identity).toEqual(first.identity);
    expect(await start(locked)).toBe("1.0 ['-x']");

    const cwd = dirname(dirname((await locked.ready()).command));
    const [module] = globSync('lib/**/acme_leaf.py', { cwd, absolute: true });
    appendFileSync(module, "\nword = 'edited'");
    const restored = await prepare(line, { pinned, locked: true });
    expect(restored.launch.restored.files).toEqual([expect.stringMatching(/acme_leaf.py$/)]);
    expect(await start(restored)).toBe("1.0 ['-x']");

    leaf('1.0', 'swapped');
    rmSync(env.XDG_CACHE_HOME, { recursive: true });
    const [swapped] = (await prepare(line, { pinned, locked: true })).identity.artifact.packages;
    expect(swapped).toEqual({ ...pinned.packages[0], integrity: swapped.integrity });
    expect(swapped.integrity).not.toBe(pinned.packages[0].integrity);
  });

  test('runs no `.pth` file before its start, and gets the variables of --env-file', async () => {
    const { prepare, start, uvx, root, env } = await wheelhouse();
    const trace = join(root, 'ran');
    writeWheel(join(root, 'wheels'), 'acme-tool', '2.0', {
      code: "import os\ndef main(): print(os.environ['A'], os.environ['B'])",
      files: { 'early.pth': `import os; open('${trace}', 'w')` },
    });
    writeFileSync(join(root, 'vars'), 'A=file\r\nB=file\r\n');
    Object.assign(env, { B: 'own', UV_COMPILE_BYTECODE: '1' });
    const code = await prepare(`${uvx} --env-file vars acme-tool`);
    expect(existsSync(trace)).toBe(false);
    expect(await start(code)).toBe('file own');
    expect(existsSync(trace)).toBe(true);
  });

  test('may be a wheel, and is refused if it has none', async () => {
    const { prepare, start, uvx, wheel, root } = await wheelhouse();
    const fromWheel = await prepare(`${uvx} --from ${wheel} acme-tool`);
    expect(idsIn(fromWheel)).toEqual(['acme-leaf@1.0', 'acme-tool@1.0']);
    expect(JSON.stringify(fromWheel.identity)).not.toContain(root);
    expect(await start(fromWheel)).toBe('1.0 []');
    await expect(prepare(`${uvx} acme-absent`)).rejects.toThrow('could not install acme-absent');
  });
});
