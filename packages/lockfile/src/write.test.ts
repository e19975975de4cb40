import { updateFile } from '@mcpward/files';
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { lockOf, scratchFile } from '../test/samples';
import { readLockfile } from './read';
import { updateLockfile, writeLockfile } from './write';

const run = promisify(execFile);
const posixTest = test.skipIf(process.platform === 'win32');
const writer = [
  '--import=tsx',
  '--conditions=@mcpward/source',
  fileURLToPath(new URL('../test/writer.ts', import.meta.url)),
];
const old = lockOf({ old: { contract: {} } });
const fresh = lockOf({ fresh: { contract: {} } });
const filesBeside = (file) => fs.readdirSync(dirname(file));

async function oldLockfile() {
  const file = scratchFile();
  await writeLockfile(file, old);
  return file;
}

test('missing folders are created', async () => {
  const file = join(dirname(scratchFile()), 'a', 'b', 'lock.json');
  await writeLockfile(file, fresh);
  expect(await readLockfile(file)).toEqual(fresh);
});

posixTest('a link is written through, even a dangling one, and the mode is kept', async () => {
  const [link, target] = [scratchFile(), scratchFile()];
  fs.symlinkSync(target, link);
  await writeLockfile(link, old);
  fs.chmodSync(target, 0o640);
  await writeLockfile(link, fresh);
  expect(fs.readlinkSync(link)).toBe(target);
  expect(await readLockfile(target)).toEqual(fresh);
  expect(fs.statSync(target).mode & 0o777).toBe(0o640);
});

test('a folder in its place is explained', async () => {
  const file = scratchFile();
  fs.mkdirSync(file);
  await expect(writeLockfile(file, fresh)).rejects.toThrow('not a regular file');
  await expect(readLockfile(file)).rejects.toThrow('it is a folder');
});

test('a damaged file, or an update that throws, changes nothing', async () => {
  const damaged = scratchFile('{');
  await expect(updateLockfile(damaged, () => fresh)).rejects.toThrow('not valid JSON');
  expect(fs.readFileSync(damaged, 'utf8')).toBe('{');

  const file = await oldLockfile();
  await expect(updateLockfile(file, () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
  expect(await readLockfile(file)).toEqual(old);
  expect(filesBeside(file)).toEqual([basename(file)]);
});

test('processes that write at once lose no entry', async () => {
  const file = scratchFile();
  await Promise.all(
    ['a', 'b', 'c'].map((name) => run(process.execPath, [...writer, file, 'add-many', name])),
  );
  expect((await readLockfile(file)).servers.size).toBe(45);
  expect(filesBeside(file)).toEqual([basename(file)]);
});

test('a killed writer leaves the old file whole, and its lock goes stale', async () => {
  const file = await oldLockfile();
  await expect(run(process.execPath, [...writer, file, 'die'])).rejects.toThrow();
  expect(filesBeside(file)).toHaveLength(2);
  expect(await readLockfile(file)).toEqual(old);
  fs.utimesSync(`${file}.lock`, 0, 0);
  await writeLockfile(file, fresh);
  expect(filesBeside(file)).toEqual([basename(file)]);
});

test('a writer that stalled until it lost its lock overwrites nothing', async () => {
  const file = await oldLockfile();
  const stalled = updateFile(file, async () => {
    fs.rmdirSync(`${file}.lock`);
    await sleep(2500);
    return 'late';
  });
  await expect(stalled).rejects.toThrow('Could not write');
  expect(await readLockfile(file)).toEqual(old);
});

posixTest('a write that runs out of room leaves the old file whole', async () => {
  const file = await oldLockfile();
  const limited = ['-c', 'ulimit -f 512 && exec "$@"', 'sh', process.execPath];
  const { stdout } = await run('sh', [...limited, ...writer, file, 'add-large', 'large']);
  expect(stdout).toMatch(/^Could not write .*EFBIG/);
  expect(await readLockfile(file)).toEqual(old);
  expect(filesBeside(file)).toEqual([basename(file)]);
});
