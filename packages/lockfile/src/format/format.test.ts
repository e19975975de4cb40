import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { McpwardError } from '@mcpward/model';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { format } from 'prettier';
import { describe, expect, test } from 'vitest';
import { everyFeature } from '../../test/every-feature';
import { lockOf, scratchFile } from '../../test/samples';
import { parseLockfile, readLockfile } from '../read';
import { digestSnapshot } from '../snapshot';
import { formatLockfile } from './encode';

const sample = formatLockfile(lockOf(everyFeature));
const lineOf = (text, fragment) => text.slice(0, text.indexOf(fragment)).split('\n').length;
const seeded = { seed: 7, numRuns: 150 };

const name = fc.constantFrom(
  'a',
  'a (2)',
  'b',
  '10',
  '9',
  '',
  '__proto__',
  'toJSON',
  'a\\b',
  '\\',
  '"',
  ':x',
);
const text = fc.oneof(name, fc.string({ unit: 'binary' }), fc.constant('\ud800'));
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, 0, -1.5, 1e21),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(text, tie('json'), { maxKeys: 3 }),
  ),
}));
const definition = fc.oneof(fc.record({ name, description: text, inputSchema: json }), json);
const contract = fc.record({
  instructions: text,
  tools: fc.array(definition, { minLength: 1, maxLength: 6 }),
  resources: fc.array(fc.record({ uri: name }), { minLength: 1, maxLength: 3 }),
});
const lockfile = fc
  .dictionary(name, fc.record({ contract }), { maxKeys: 3 })
  .map((servers) => lockOf(JSON.parse(JSON.stringify(servers))));

function reverseKeys(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(reverseKeys);
  const entries = Object.entries(value).map(([key, child]) => [key, reverseKeys(child)]);
  return Object.fromEntries(entries.reverse());
}

describe('the format', () => {
  test('a digest is the SHA-256 of compact JSON with sorted keys', () => {
    const hex = createHash('sha256').update('{"name":"Index","uri":"notes://index"}').digest('hex');
    expect(JSON.parse(sample).servers.notes.resources['notes://index'].digest).toBe(
      `sha256:${hex}`,
    );
  });

  test('the published schema accepts whatever is written, and no other version', () => {
    const schema = new URL('../../../cli/schemas/lockfile.schema.json', import.meta.url);
    const validate = new Ajv().compile(JSON.parse(readFileSync(schema, 'utf8')));
    expect(validate(JSON.parse(sample))).toBe(true);
    expect(validate({ ...JSON.parse(sample), lockfileVersion: 3 })).toBe(false);
    fc.assert(
      fc.property(lockfile, (lock) => validate(JSON.parse(formatLockfile(lock)))),
      seeded,
    );
  });

  test('every character that a reviewer could not see is escaped, and scripts are not', () => {
    const all = Array.from({ length: 0x110000 }, (_, point) => String.fromCodePoint(point));
    const hidden = /(?![ \n])[\p{Cc}\p{Cf}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}]/u;
    const instructions = `${all.filter((each) => hidden.test(each)).join('')} é 日本 עברית 🙂`;
    const written = formatLockfile(lockOf({ a: { contract: { instructions } } }));
    expect(written).not.toMatch(hidden);
    expect(written).toContain(' é 日本 עברית 🙂');
    expect(JSON.parse(written).servers.a.server.definition.instructions).toBe(instructions);
  });

  test('any contract comes back whole, duplicates and odd names included', async () => {
    const digests = ({ servers }) =>
      new Map([...servers].map(([server, snapshot]) => [server, digestSnapshot(snapshot)]));
    const property = fc.asyncProperty(lockfile, async (lock) => {
      const written = formatLockfile(lock);
      const read = await parseLockfile(written, 'lock');
      expect(digests(read)).toEqual(digests(lock));
      expect(formatLockfile(read)).toBe(written);
    });
    await fc.assert(property, seeded);
  });

  test('the bytes do not depend on the order of servers, entries or keys', () => {
    const property = fc.property(lockfile, (lock) => {
      const reversed = [...lock.servers].reverse().map(([server, snapshot]) => {
        const { contract: turned } = reverseKeys(snapshot);
        turned.tools.reverse();
        turned.resources.reverse();
        return [server, { contract: { ...turned, prompts: [] } }];
      });
      expect(formatLockfile({ servers: new Map(reversed) })).toBe(formatLockfile(lock));
    });
    fc.assert(property, seeded);
  });

  test('branches that pin neighbouring servers merge without a conflict', async () => {
    const pinned = (instructions) => ({ contract: { instructions } });
    const [ours, base, theirs] = [
      { a: pinned('new'), b: pinned('old') },
      { a: pinned('old'), b: pinned('old') },
      { a: pinned('old'), b: pinned('new'), c: pinned('added') },
    ].map((servers) => scratchFile(formatLockfile(lockOf(servers))));
    execFileSync('git', ['merge-file', ours, base, theirs]);
    expect(await readLockfile(ours)).toEqual(
      lockOf({ a: pinned('new'), b: pinned('new'), c: pinned('added') }),
    );
  });
});

describe('reformatting is harmless', () => {
  test.each([
    ['CRLF and a byte order mark', () => `\uFEFF${sample.replaceAll('\n', '\r\n')}`],
    ['Prettier', () => format(sample, { parser: 'json', useTabs: true })],
    ['minifying, with escapes resolved', () => JSON.stringify(JSON.parse(sample))],
    ['another key order', () => JSON.stringify(reverseKeys(JSON.parse(sample)))],
    ['comments and trailing commas', () => `// Pinned.\n${sample.replace(/"\n/g, '",\n')}`],
  ])('%s', async (_, reformat) => {
    expect(formatLockfile(await readLockfile(scratchFile(await reformat())))).toBe(sample);
  });
});

describe('damage is explained', () => {
  const errorOf = (content) => readLockfile(scratchFile(content)).catch((error: unknown) => error);

  test('an edited definition is named, with its line', async () => {
    const error = await errorOf(sample.replace('of  one note', 'of one note'));
    expect(error.message).toContain('tool "read_note" of server "notes" does not match its digest');
    expect(error.location.line).toBe(lineOf(sample, '"read_note": {'));
  });

  test('no value can be changed or removed unnoticed', async () => {
    const paths = (value, path) =>
      typeof value === 'object'
        ? [path, ...Object.keys(value).flatMap((key) => paths(value[key], [...path, key]))]
        : [path];
    const inServers = paths(JSON.parse(sample), []).filter((path) => path.length > 2);
    expect(inServers.length).toBeGreaterThan(100);
    for (const path of inServers) {
      for (const replacement of [undefined, 'edited']) {
        const edited = JSON.parse(sample);
        path.slice(0, -1).reduce((parent, key) => parent[key], edited)[path.at(-1)] = replacement;
        const reading = parseLockfile(JSON.stringify(edited), 'lock');
        await expect(reading, path.join('/')).rejects.toThrow(/damaged or was edited/);
      }
    }
  });

  const conflicted = sample.replace(
    '    "time"',
    '<<<<<<< HEAD\r\n=======\r\n>>>>>>> b\r\n    "time"',
  );
  const decoy = sample.replace(
    '"description": "One',
    '"description": "Decoy",\n"description": "One',
  );
  test.each([
    ['a merge conflict', conflicted, 'unresolved merge conflict', lineOf(sample, '"time"')],
    ['a repeated key', decoy, '"description" twice', lineOf(decoy, 'One of two')],
    ['a cut', sample.slice(0, 47), 'cut short', 4],
    ['nothing', '\n', 'is empty', 1],
    ['a curly quote', '{\n“a”: 1}', 'curly quote (U+201C)', 2],
    ['a code fence', '```json\n{}\n```', 'Markdown code fence', 1],
    ['deep nesting', `${'['.repeat(1e5)}${']'.repeat(1e5)}`, 'limit of 256', 1],
    ['no servers', '{"lockfileVersion":1}', '/servers is missing', 1],
    ['a version as text', '{\n"lockfileVersion":"1"}', '/lockfileVersion should be 1', 2],
    ['a newer format', '{"lockfileVersion":3}', 'lockfileVersion 3, which is newer', undefined],
    ["npm's lockfile", '{"lockfileVersion":3,"packages":{}}', 'not an mcpward lockfile', undefined],
    ['UTF-16', Buffer.from(`\uFEFF${sample}`, 'utf16le'), 'not UTF-8', undefined],
    ['no file', undefined, 'There is no lockfile', undefined],
  ])('%s', async (_, content, message, line) => {
    const error = await errorOf(content);
    expect(error).toBeInstanceOf(McpwardError);
    expect(error.message).toContain(message);
    expect(error.location.line).toBe(line);
    expect(error.remedy).toBeTruthy();
  });

  test('any splice gives the same snapshots or a clear error', async () => {
    const splice = fc.tuple(fc.nat(sample.length), fc.nat(40), fc.oneof(text, fc.json()));
    const intact = Object.values(everyFeature).map(digestSnapshot);
    const property = fc.asyncProperty(splice, async ([at, length, inserted]) => {
      const broken = sample.slice(0, at) + inserted + sample.slice(at + length);
      const result = await parseLockfile(broken, 'lock').catch((error: unknown) => error);
      if (result instanceof McpwardError) return;
      expect([...result.servers.values()].map(digestSnapshot)).toEqual(intact);
    });
    await fc.assert(property, { ...seeded, numRuns: 600 });
  });
});

describe('limits', () => {
  const nest = (depth, leaf = {}) => (depth === 0 ? leaf : { a: nest(depth - 1, leaf) });
  const withTools = (tools) => lockOf({ a: { contract: { tools } } });

  test('the deepest definition that can be written can be read', async () => {
    const deepest = withTools([nest(253)]);
    expect(await parseLockfile(formatLockfile(deepest), 'lock')).toEqual(deepest);
    expect(() => formatLockfile(withTools([nest(254)]))).toThrow('limit of 256');
  });

  test('too many items, or too many bytes, are not written', () => {
    expect(() => formatLockfile(withTools(Array(50_001).fill({})))).toThrow('limit of 50,000');
    const deepAndWide = withTools([nest(200, Array(200_000).fill(0))]);
    expect(() => formatLockfile(deepAndWide)).toThrow('limit of 64 MiB');
  });

  test('too large a file is not read', async () => {
    const file = scratchFile(Buffer.alloc(2 ** 26 + 1, ' '));
    await expect(readLockfile(file)).rejects.toThrow('limit of 64 MiB');
  });
});
