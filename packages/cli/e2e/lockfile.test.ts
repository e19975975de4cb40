import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, watch } from 'node:fs';
import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { binary, finished, Folder, idsOf } from './support';

const lockfile = 'mcpward.lock.json';
const readNote = {
  name: 'read_note',
  title: 'Read a note',
  description: 'Returns the text of  one note.',
  inputSchema: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
  annotations: { readOnlyHint: true },
};
const serving = (tool = readNote) => ({
  contract: { tools: [tool, { name: 'sync', inputSchema: { type: 'object' } }] },
});
const namesIn = (folder) => Object.keys(JSON.parse(folder.read(lockfile)).servers);

async function pinned() {
  const server = scripted(serving());
  const folder = new Folder({ server });
  await folder.pin();
  return { folder, server, lock: folder.read(lockfile) };
}

test.each(['original-0.1.lock.json', 'original-1.3.lock.json'])(
  '%s catches drift, and is rewritten in our format',
  async (name) => {
    const server = scripted(serving({ ...readNote, description: 'Returns every note.' }));
    const folder = new Folder({ server });
    const sample = new URL(`../../../fixtures/formats/lockfile-v1/${name}`, import.meta.url);
    folder.write(lockfile, readFileSync(sample));
    expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/description_changed']);
    expect((await folder.mcpward('baseline')).code).toBe(1);

    server.rewrite(serving());
    const unchanged = await folder.report('diff');
    expect(unchanged.code).toBe(0);
    expect(idsOf(unchanged, 'skip')).toContain('drift/lock');
    await folder.mcpward('baseline');
    expect(folder.read(lockfile)).toBe((await pinned()).lock);
  },
);

test('CRLF and a byte order mark change neither the verdict nor the line', async () => {
  const { folder, server, lock } = await pinned();
  server.rewrite(serving({ ...readNote, description: 'Returns every note.' }));
  const withoutTimes = ({ results }) => results.map(({ durationMs, ...result }) => result);
  const clean = await folder.report('diff');
  folder.write(lockfile, `\uFEFF${lock.replaceAll('\n', '\r\n')}`);
  const saved = await folder.report('diff');
  expect(withoutTimes(saved)).toEqual(withoutTimes(clean));
  expect([saved.code, saved.reviewId]).toEqual([1, clean.reviewId]);
});

test('a damaged lockfile is explained, and never overwritten', async () => {
  const { folder, lock } = await pinned();
  const damages = [
    [lock.replace('  "servers"', '<<<<<<< HEAD\n$&'), /lock\.json:3\b.*merge conflict/],
    [lock.replace('one note', 'any note'), /lock\.json:\d+.*"read_note".*its digest/],
    [lock.slice(0, lock.lastIndexOf('"digest"')), /cut short/],
    [lock.replace('"lockfileVersion": 2', '"lockfileVersion": 3'), /lockfileVersion 3.*newer/],
  ];
  for (const [text, cause] of damages) {
    folder.write(lockfile, text);
    const runs = await Promise.all(['diff', 'baseline'].map((command) => folder.mcpward(command)));
    for (const { code, stdout, stderr } of runs) {
      expect(code).toBe(2);
      expect(stdout + stderr).toMatch(cause);
      expect(stdout + stderr).not.toMatch(/^\s+at /m);
    }
    expect(folder.read(lockfile)).toBe(text);
  }
});

test('a damaged lockfile ends the run before any server is spoken to', async () => {
  const [first, second] = [scripted(serving()), scripted(serving())];
  const folder = new Folder({ servers: { first, second } });
  await folder.pin();
  const traffic = () => [first.requests(), second.log()];
  const before = traffic();
  folder.write(lockfile, folder.read(lockfile).replace('one note', 'any note'));
  const { code, stderr } = await folder.mcpward('diff', '--concurrency', '1');
  expect(code).toBe(2);
  expect(stderr).toMatch(/^mcpward: .*damaged/);
  expect(traffic()).toEqual(before);
});

test('pinned code is not started on the word of a damaged lockfile', async () => {
  const server = scripted(serving());
  const folder = new Folder({
    server: { command: server.command, args: server.args, pin: ['src'] },
  });
  folder.write('src/server.js', '');
  await folder.pin();
  const before = server.log();
  folder.write(lockfile, folder.read(lockfile).replace('one note', 'any note'));
  expect(await folder.mcpward('diff')).toMatchObject({ code: 2 });
  expect(server.log()).toEqual(before);
});

test('baselines of different servers at once lose no entry', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const folder = new Folder({
    servers: Object.fromEntries(names.map((name) => [name, scripted()])),
  });
  const runs = await Promise.all(names.map((name) => folder.mcpward('baseline', '--server', name)));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(namesIn(folder)).toEqual(names);
});

describe.skipIf(process.platform === 'win32')('a baseline that cannot finish', () => {
  async function withLargeServer() {
    const { folder, server, lock } = await pinned();
    const large = scripted({ contract: { instructions: 'note '.repeat(20_000) } });
    folder.configure({ servers: { default: server, large } });
    return { folder, lock };
  }

  test('for lack of room leaves the old lock whole', async () => {
    const { folder, lock } = await withLargeServer();
    // A limit on file size stands in for a full disk: the write stops part-way.
    const limited = ['-c', 'ulimit -f 64 && exec "$@"', 'sh', process.execPath, binary, 'baseline'];
    const { code, stderr } = await finished(
      spawn('sh', limited, { cwd: folder.root, env: folder.env }),
    );
    expect(code).toBe(2);
    expect(stderr).toContain('the disk is not full');
    expect(folder.read(lockfile)).toBe(lock);
    expect(readdirSync(folder.root).sort()).toEqual([lockfile, 'mcpward.yaml']);
  });

  test('for a kill as it writes leaves a whole lock, and blocks no later one', async () => {
    const { folder, lock } = await withLargeServer();
    const child = folder.start('baseline');
    const watcher = watch(folder.root, () => child.kill('SIGKILL'));
    onTestFinished(() => watcher.close());
    await finished(child);
    const afterKill = folder.read(lockfile);

    expect((await folder.mcpward('baseline')).code).toBe(0);
    expect(namesIn(folder)).toEqual(['default', 'large']);
    expect([lock, folder.read(lockfile)]).toContain(afterKill);
    expect(readdirSync(folder.root).sort()).toEqual([lockfile, 'mcpward.yaml']);
  });
});
