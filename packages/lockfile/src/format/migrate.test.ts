import { stableJson } from '@mcpward/model';
import { parseJson } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { everyFeature } from '../../test/every-feature';
import { lockOf, samplePath } from '../../test/samples';
import { parseLockfile, readLockfile } from '../read';
import { formatLockfile } from './encode';

test('version 1 opens whole, with what it could not know noted, also once rewritten', async () => {
  const notes = { ...everyFeature.notes, unrecorded: ['exactNumbers'] };
  const servers = Object.entries({ ...everyFeature, notes }).map(([name, server]) => [
    name,
    {
      ...server,
      unrecorded: [server.unrecorded, 'extensionListing'].flat().filter(Boolean).sort(),
    },
  ]);
  const migrated = await readLockfile(samplePath('mcpward.lock.json'));
  expect(migrated).toEqual(lockOf(Object.fromEntries(servers)));
  expect(await parseLockfile(formatLockfile(migrated), 'lock')).toEqual(migrated);
});

test('version 2 keeps every digit, with or without comments, and its digests cover them', async () => {
  const tool = '{"_meta":[1234567890123456789,1e+400,0.10000000000000000001],"name":"a"}';
  const text = formatLockfile(lockOf({ a: { contract: { tools: [parseJson(tool)] } } }));
  for (const saved of [text, `// reviewed\n${text}`]) {
    const { servers } = await parseLockfile(saved, 'lock');
    expect(stableJson(servers.get('a'))).toBe(`{"contract":{"tools":[${tool}]}}`);
  }
  await expect(parseLockfile(text.replace('456789,', '456788,'), 'lock')).rejects.toThrow('digest');
});
