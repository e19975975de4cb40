import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packages } from './packages';

const manifests = packages.map(({ folder }) =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')),
);

// Siblings use each other's internal entries, which any release may change.
test('a package depends on exactly its own version of each sibling', () => {
  const links = manifests.flatMap(({ name, version, ...manifest }) =>
    ['dependencies', 'peerDependencies', 'optionalDependencies']
      .flatMap((kind) => Object.entries(manifest[kind] ?? {}))
      .filter(([sibling]) => sibling.startsWith('@mcpward/'))
      .map(([sibling, wanted]) => ({ name, version, sibling, wanted })),
  );
  expect(links).not.toEqual([]);
  expect(links.filter(({ version, wanted }) => wanted !== version)).toEqual([]);
});

test('all packages share one version', () => {
  expect(new Set(manifests.map(({ version }) => version)).size).toBe(1);
});
