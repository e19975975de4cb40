import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { formatLockfile } from './format/encode';
import { openLockfileIfPresent } from './open';
import { parseLockfile } from './read';

const sample = (version: number) =>
  readFileSync(
    new URL(`../../../fixtures/formats/lockfile-v${version}/mcpward.lock.json`, import.meta.url),
    'utf8',
  );

async function open(text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'mcpward-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'lock.json'), text);
  return (await openLockfileIfPresent(join(folder, 'lock.json')))!;
}

const pinOf = (endpoint?: string) => ({
  contract: { tools: [{ name: 'notes', description: 'Reads a note.' }] },
  identity: endpoint ? { endpoint } : {},
});
const lock = formatLockfile({
  servers: new Map([
    ['own', pinOf()],
    ['other', pinOf('https://a.test/')],
  ]),
});

test.for([
  ['version 1', sample(1)],
  ['version 2', sample(2)],
  ['a script with no pin', lock],
  ['CRLF', lock.replaceAll('\n', '\r\n')],
  ['other indentation', JSON.stringify(JSON.parse(lock), null, 4)],
])('each pin is what a whole reading gives: %s', async ([, text]) => {
  const { servers, extensions = [] } = await parseLockfile(text, 'lock.json');
  expect(servers.size).toBeGreaterThan(0);
  for (const [name, pin] of servers) {
    const opened = await (await open(text)).pinOf(name);
    expect(opened?.identity).toEqual(pin.identity);
    expect(await opened?.whole()).toEqual(pin);
  }
  for (const name of ['absent', ...new Map(extensions).keys()])
    expect(await (await open(text)).pinOf(name)).toBeUndefined();
});

test('any name finds its own identity', async () => {
  const names = fc.uniqueArray(
    fc.string({ unit: fc.constantFrom('a', '"', '\\', '\n', ' ', '{', 'é', '\u200b') }),
  );
  await fc.assert(
    fc.asyncProperty(names, async (all) => {
      const servers = new Map(
        all.map((name, at) => [name, pinOf(at % 2 ? 'https://a.test/' : undefined)]),
      );
      const text = formatLockfile({ servers });
      for (const [name, { identity }] of servers)
        expect((await (await open(text)).pinOf(name))?.identity).toEqual(identity);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('no code is vouched for by a damaged file', async () => {
  const damaged = lock.replace('a note', 'any note');
  await expect((await open(damaged)).pinOf('other')).rejects.toThrow('does not match its digest');

  const own = await (await open(damaged)).pinOf('own');
  expect(own?.identity).toEqual({});
  await expect(own?.whole()).rejects.toThrow('does not match its digest');
});

test('a definition that is indented like an entry is not taken for one', async () => {
  const decoy = { b: { digest: '', identity: {}, last: 0 } };
  const servers = new Map([['a', { contract: { tools: [{ name: 'x', ...decoy }] } }]]);
  const text = formatLockfile({ servers })
    .replace(/ +"b": /, '    "b": ')
    .replace(/ +("digest": "",\n) +/, '      $1      ');
  const pin = await (await open(text)).pinOf('b');
  await expect(pin?.whole()).rejects.toThrow("looks like a server's entry");
});
