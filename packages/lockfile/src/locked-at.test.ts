import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { lockedAt } from './locked-at';
import { writeLockfile } from './write';

const servers = new Map([['notes', { contract: { instructions: 'Café.' } }]]);

async function committed(save) {
  const cwd = folderWith();
  const file = join(cwd, 'mcpward.lock.json');
  await writeLockfile(file, { servers });
  writeFileSync(file, save(readFileSync(file, 'utf8')));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '.'], ['commit', '--message', 'Save']]) {
    execFileSync('git', [...author, ...args], {
      cwd,
      env: { PATH: process.env.PATH },
      stdio: 'pipe',
    });
  }
  return file;
}

test('a lockfile in git is read as one on disk is, with a byte order mark and CRLF', async () => {
  const file = await committed((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  expect(await lockedAt('HEAD', file)).toEqual({ servers });
});

test('one in another encoding is refused for that, and not as an edit', async () => {
  const file = await committed((text) => Buffer.from(text, 'latin1'));
  await expect(lockedAt('HEAD', file)).rejects.toThrow('HEAD:mcpward.lock.json is not UTF-8');
});
