import { readFileSync, writeFileSync } from 'node:fs';
import { McpwardError, toPointer } from '@mcpward/model';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { everyFeature } from '../../test/every-feature';
import { lockOf, samplePath, scratchFile } from '../../test/samples';
import { parseLockfile, readLockfile } from '../read';
import { updateLockfile } from '../write';
import { digestServer } from './digest';
import { formatLockfile } from './encode';
import { lockfileSchema } from './layout';

const settings = { kind: 'settings', client: 'Claude Code', data: { b: 2, a: 1 } };
const script = {
  kind: 'script',
  calledBy: ['settings.json'],
  digest: `sha256:${'0'.repeat(64)}`,
  reach: ['process'],
};
const extensions = new Map([
  [
    'vendor/plugin',
    {
      files: new Map([
        ['settings.json', settings],
        ['run.sh', script],
      ]),
    },
  ],
  [
    'AGENTS.md',
    { files: new Map([['AGENTS.md', { kind: 'instructions', text: '# Style\n\nBe brief.' }]]) },
  ],
]);
const lock = { ...lockOf(everyFeature), extensions };
const version1 = readFileSync(samplePath('mcpward.lock.json'), 'utf8');
const version2 = formatLockfile(lock);
const validate = new Ajv().compile(lockfileSchema);
const errorOf = (text, options?) => parseLockfile(text, 'lock', options).catch((e: unknown) => e);

describe('extensions', () => {
  test('come back whole, and are written in one order', async () => {
    expect(await parseLockfile(version2, 'lock')).toEqual(lock);
    expect(validate(JSON.parse(version2))).toBe(true);
    expect(formatLockfile({ ...lock, extensions: new Map([...extensions].reverse()) })).toBe(
      version2,
    );
    expect(version2).toMatch(/"AGENTS.md".*"vendor\/plugin".*"a": 1,\s+"b": 2/s);
  });

  test('are left out when there is none', () => {
    expect(formatLockfile({ ...lock, extensions: new Map() })).not.toContain('extensions');
  });

  test('are checked against their digests', async () => {
    const { message } = await errorOf(version2.replace('Be brief', 'Be bold'));
    expect(message).toContain('extension "AGENTS.md" does not match its digest');
  });

  test('outlast an update of the servers, as does $schema', async () => {
    const file = scratchFile();
    writeFileSync(file, version2.replace('{', '{"$schema":"lockfile.schema.json",'));
    await updateLockfile(file, () => lockOf({}));
    const kept = { $schema: 'lockfile.schema.json', servers: new Map(), extensions };
    expect(await readLockfile(file)).toEqual(kept);
  });

  test('are no part of version 1', async () => {
    const { message } = await errorOf(version2.replace('Version": 2', 'Version": 1'));
    expect(message).toContain('/extensions is not a member');
  });
});

describe.each([
  [1, version1],
  [2, version2],
])('an unknown member in version %i', (_, text) => {
  const levels = [
    [],
    ['servers', 'notes'],
    ['servers', 'notes', 'identity'],
    ['servers', 'notes', 'identity', 'artifact'],
    ['servers', 'notes', 'server'],
    ['servers', 'notes', 'server', 'definition'],
    ['servers', 'notes', 'tools', 'read_note'],
    ['servers', 'notes', 'prompts', 'summarise'],
    ['servers', 'notes', 'resources', 'notes://index'],
    ['servers', 'notes', 'resourceTemplates', 'notes://{id}'],
    ...(text === version2
      ? [
          ['extensions', 'AGENTS.md'],
          ['extensions', 'AGENTS.md', 'files', 'AGENTS.md'],
        ]
      : []),
  ];

  test.each(levels.map((path) => [toPointer(path), path]))('is refused at %j', async (at, path) => {
    const value = JSON.parse(text);
    path.reduce((parent, key) => parent[key], value).later = true;
    // As a later release would write it.
    value.servers.notes.digest = digestServer(value.servers.notes);
    const edited = JSON.stringify(value, null, 2);
    const line = edited.split('\n').findIndex((each) => each.includes('"later"')) + 1;

    const error = await errorOf(edited);
    expect(error).toBeInstanceOf(McpwardError);
    expect(error.message).toContain(`${at}/later is not a member that this release knows`);
    expect(error.location).toEqual({ file: 'lock', line });
    expect(error.remedy).toContain('upgrade');
    expect(validate(value)).toBe(false);
  });

  test.each(['__proto__', 'constructor'])('is refused under the name %s', async (name) => {
    const { message } = await errorOf(text.replace('{', `{"${name}":{},`));
    expect(message).toContain(`/${name} is not a member`);
  });

  test('stops an update, and the file stays as it was', async () => {
    const edited = text.replace('{', '{"later":true,');
    const file = scratchFile(edited);
    await expect(updateLockfile(file, () => lockOf({}))).rejects.toThrow('/later');
    expect(readFileSync(file, 'utf8')).toBe(edited);
  });
});

test('version 1 is rewritten with every digest as it was', async () => {
  const digestsOf = (text) => text.match(/^ {8,}".*"sha256:\w+/gm);
  const rewritten = formatLockfile(await parseLockfile(version1, 'lock'));
  expect(digestsOf(version1).length).toBeGreaterThan(20);
  expect(digestsOf(rewritten)).toEqual(digestsOf(version1));
});

describe('a damaged entry', () => {
  const damaged = version2.replace('of  one note', 'of any note');

  test('is left out if the reader can do without it', async () => {
    const asked = [];
    const mayLeaveOut = (entry) => asked.push(entry) > 0;
    const { notes, ...others } = everyFeature;
    expect(await parseLockfile(damaged, 'lock', { mayLeaveOut })).toEqual({
      ...lockOf(others),
      extensions,
    });
    const problem = 'tool "read_note" of server "notes" does not match its digest';
    expect(asked).toEqual([{ section: 'servers', name: 'notes', problem }]);
  });

  test('is refused if it is needed, as is damage outside the entries', async () => {
    const needed = await errorOf(damaged, { mayLeaveOut: ({ name }) => name !== 'notes' });
    expect(needed.message).toContain('server "notes"');
    const outside = await errorOf(damaged.replace('{', '{"later":1,'), { mayLeaveOut: () => true });
    expect(outside.message).toContain('/later');
  });
});
