import { expect, test } from 'vitest';
import { parseLockfile } from '../read';
import { formatLockfile } from './encode';

test('a tree is stored by name and version, with every copy of a release', async () => {
  const digest = `sha256:${'1'.repeat(64)}`;
  const packages = [
    {
      name: '@acme/a',
      version: '1.0.0',
      integrity: 'sha512-a',
      digest,
      archive: true,
      reach: ['env A'],
    },
    { name: 'leaf', version: '1.0.0+b', digest, built: `linux-x64-abi115 ${digest}` },
    { name: 'leaf', version: '1.0.0+b', integrity: 'sha512-b', only: 'os=linux', at: ['alias'] },
    { name: 'unversioned', version: '', digest },
  ];
  const identity = { artifact: { kind: 'npm', name: '@acme/a', packages } };
  const text = formatLockfile({ servers: new Map([['a', { contract: {}, identity }]]) });
  expect(text).toContain('"leaf@1.0.0+b #2"');
  expect((await parseLockfile(text, 'lock')).servers.get('a').identity).toEqual(identity);
});
