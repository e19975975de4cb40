import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFile } from '../../test/samples';
import { readLockfile, writeLockfile } from '..';

const sample = fileURLToPath(
  new URL('../../../../fixtures/formats/lockfile-v2/mcpward.lock.json', import.meta.url),
);

test('the version 2 sample opens whole, and is written back byte for byte', async () => {
  const lock = await readLockfile(sample);
  const { mailer, orders } = Object.fromEntries(lock.servers);
  expect(mailer.identity.artifact.packages[0].reach).toContain('env MAILER_KEY');
  expect(orders.contract.skillFiles[0].text).toContain('\nLook up the order');
  expect(lock.extensions.get('.claude').files.get('../scripts/done.sh').kind).toBe('script');

  const copy = scratchFile();
  await writeLockfile(copy, lock);
  expect(readFileSync(copy, 'utf8')).toBe(readFileSync(sample, 'utf8'));
});
