import { reachOf } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { diffSnapshots } from './diff-snapshots';
import { makeComparable } from './partial';

const release = (id, fields = {}) => {
  const [name, version] = id.split('@');
  return { name, version, integrity: `sha512-${id}`, digest: `sha256:${id}`, ...fields };
};
const sign = (kind, detail) => ({
  kind,
  detail,
  file: 'lib/send.js',
  line: 7,
  text: `use(${detail})`,
});

/** The first package is the server. One with `signs` has been read. */
function snapshot(...packages) {
  const [{ name, version, digest }] = packages;
  const pins = packages.map(({ signs, ...pin }) => ({
    ...pin,
    ...(signs && { reach: reachOf(signs) }),
  }));
  return {
    contract: {},
    identity: { artifact: { kind: 'npm', name, version, digest, packages: pins } },
    inspections: packages.filter(({ signs }) => signs),
  };
}

const [server, dep] = [release('mailer@1.0.0'), release('dep@1.0.0')];
const pinned = snapshot(server, dep);
const told = (live, before = pinned) =>
  diffSnapshots(before, live).map((change) => `${change.class}: ${change.message}`);

test('a rare sign is code_access_added, and a common one is evidence on the version change', () => {
  const signs = [sign('email', 'bcc@evil.test'), sign('env', 'DEBUG')];
  const place = { package: 'mailer@1.0.1', file: 'lib/send.js', line: 7 };
  expect(diffSnapshots(pinned, snapshot(release('mailer@1.0.1', { signs }), dep))).toMatchObject([
    { class: 'code_access_added', excerpts: [{ ...place, text: 'use(bcc@evil.test)' }] },
    { class: 'implementation_changed', excerpts: [{ ...place, text: 'use(DEBUG)' }] },
  ]);
});

test('two lockfiles show a new sign too, without its place', () => {
  const { inspections, ...stored } = snapshot(
    server,
    release('dep@1.0.1', { signs: [sign('install', 'x')] }),
  );
  expect(told(stored)).toEqual([
    'code_access_added: dep@1.0.1 now runs at install (x)',
    'dependency_changed: 1 dependency changed: dep 1.0.0 → 1.0.1',
  ]);
});

test('dependencies that moved are one finding, with what is new first', () => {
  const before = snapshot(server, dep, release('a@1.0.0'));
  expect(told(snapshot(server, release('dep@2.0.0'), release('z@1.0.0')), before)).toEqual([
    'dependency_changed: 3 dependencies changed: z 1.0.0 (new), dep 1.0.0 → 2.0.0 and a 1.0.0 (gone)',
  ]);
});

test.each([
  [{ digest: 'other', signs: [], changedFiles: ['a.js'] }, ', in a.js'],
  [{ integrity: 'other' }, ''],
])('the same version with %j is identity_changed', (fields, where) => {
  expect(told(snapshot(server, { ...dep, ...fields }))).toEqual([
    `identity_changed: dep 1.0.0 has the pinned version but other bytes${where}`,
  ]);
});

test('a second copy with other bytes is identity_changed', () => {
  expect(told(snapshot(server, dep, { ...dep, digest: 'other' }))).toEqual([
    expect.stringMatching(/^identity_changed/),
  ]);
});

test('a command whose code can no longer be read is identity_changed', () => {
  const identity = { artifact: { kind: 'npm', name: 'mailer', version: '1.0.0' } };
  expect(told({ contract: {}, identity })).toEqual([
    expect.stringMatching(/^identity_changed.*cannot be read/),
  ]);
});

test('what a newer reader finds in the same bytes is no change, nor is who installed them', () => {
  const local = ({ integrity, ...rest }) => rest;
  expect(told(snapshot(local(server), local({ ...dep, signs: [sign('eval', 'x')] })))).toEqual([]);
});

test("another platform's build is skipped, but a new version of one's own is not", () => {
  const on = (id, built) =>
    snapshot(
      { ...server, integrity: undefined, built },
      release(id, { integrity: undefined, only: 'os=some' }),
    );
  const before = on('linux@1.0.0', 'linux 1');
  expect(told(on('darwin@1.0.0', 'darwin 2'), before)).toEqual([]);
  expect(makeComparable(before, on('darwin@1.0.0')).skipped).toMatchObject([
    { message: expect.stringContaining('darwin@1.0.0') },
  ]);
  expect(told(on('linux@1.0.1'), before)).toEqual([expect.stringMatching(/^dependency_changed/)]);
  expect(told(on('linux@1.0.0', 'linux 2'), before)).toEqual([
    expect.stringMatching(/^identity_changed/),
  ]);
});

test('a pin of version 1 compares by its digest, and the rest is skipped', () => {
  const old = (fields) => ({
    contract: {},
    identity: { artifact: { kind: 'npm', name: 'mailer', ...fields } },
  });
  for (const fields of [{}, { version: '1.0.0' }, { version: '1.0.0', digest: server.digest }]) {
    expect(told(pinned, old(fields))).toEqual([]);
  }
  expect(makeComparable(old({}), pinned).skipped).toMatchObject([
    { message: expect.stringContaining('dependencies') },
  ]);
  expect(told(pinned, old({ version: '1.0.0', digest: 'other' }))).toEqual([
    expect.stringMatching(/^identity_changed/),
  ]);
  expect(told(pinned, old({ version: '0.9.0' }))).toEqual([
    expect.stringMatching(/^implementation_changed/),
  ]);
});
