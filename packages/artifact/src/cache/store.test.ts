import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { folderWith, writeFiles } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { carryData, stored } from './store';

const shipped = { 'a/index.js': 'run()', 'a/config.json': '{}', 'a/seed.jsonl': '' };
const fill = (folder) => Promise.resolve(writeFiles(folder, shipped));

test.each([
  ['an edited script', { 'a/index.js': 'other()' }],
  ['edited data that was shipped', { 'a/config.json': '{"to":1}' }],
  ['a new module', { 'a/node_modules/b/index.js': '' }],
  ['a new file of any name that holds code', { 'a/index': 'other()' }],
  ['a new file that only assigns', { 'a/.env': 'A=1\nexports.to=A' }],
  ['code in place of a data file', { 'a/seed.jsonl': 'other()' }],
])('%s is never started: it is installed again, and no data is lost', async (_, edit) => {
  const cache = folderWith();
  const first = await stored(cache, 'recipe', fill);
  writeFiles(first.folder, { ...edit, 'a/memory.json': '{"kept":1}' });
  const second = await stored(cache, 'recipe', fill);
  expect(second.restored).toEqual({ files: Object.keys(edit), keptIn: first.folder });
  expect(readFileSync(join(second.folder, 'a/index.js'), 'utf8')).toBe('run()');
  expect(readFileSync(join(second.folder, 'a/memory.json'), 'utf8')).toBe('{"kept":1}');
  expect((await stored(cache, 'recipe', fill)).folder).toBe(second.folder);
});

test('what a server writes beside itself is no change, and a missing file is', async () => {
  const cache = folderWith();
  const { folder } = await stored(cache, 'recipe', fill);
  const data = {
    'a/seed.jsonl': '{"a":1}\n{"a":2}',
    'a/cache/token.txt': 'abc',
    'a/x.log': 'up (1 s)',
    'a/.env': 'TOKEN=abc\r\nNAME="a b"\r\n',
  };
  writeFiles(folder, data);
  expect(await stored(cache, 'recipe', fill)).toMatchObject({
    folder,
    written: new Set(Object.keys(data)),
  });
  rmSync(join(folder, 'a/index.js'));
  expect((await stored(cache, 'recipe', fill)).restored.files).toEqual(['a/index.js']);
});

test('runs at once end with one install, and a damaged seal only costs another', async () => {
  const cache = folderWith();
  const installs = await Promise.all([1, 2, 3].map(() => stored(cache, 'recipe', fill)));
  expect(new Set(installs.map(({ folder }) => folder)).size).toBe(1);
  const names = readdirSync(join(cache, 'store'));
  expect(names).toHaveLength(2);

  writeFileSync(
    join(
      cache,
      'store',
      names.find((name) => name.endsWith('.json')),
    ),
    '{"fol',
  );
  const { folder } = await stored(cache, 'recipe', fill);
  expect((await stored(cache, 'recipe', fill)).folder).toBe(folder);
});

test('a release keeps its data under other dependencies, and none is overwritten', async () => {
  const cache = folderWith();
  const serve = async (recipe, data = {}) => {
    const install = await stored(cache, recipe, fill);
    await carryData(cache, { release: 'a@1', own: 'a', recipe }, install);
    writeFiles(install.folder, data);
    return readFileSync(join(install.folder, 'a/seed.jsonl'), 'utf8');
  };
  await serve('first', { 'a/seed.jsonl': '1' });
  expect(await serve('second')).toBe('1');
  await serve('second', { 'a/seed.jsonl': '2' });
  expect([await serve('first'), await serve('second'), await serve('third')]).toEqual([
    '1',
    '2',
    '2',
  ]);
});

test('what a killed run left is removed a day later', async () => {
  const cache = folderWith({
    'store/old/a': '',
    'store/old.draft': '',
    'store/busy/a': '',
    'store/busy.draft': '',
  });
  utimesSync(join(cache, 'store/old.draft'), 0, 0);
  await stored(cache, 'recipe', fill);
  const left = readdirSync(join(cache, 'store')).filter((name) => /^(old|busy)/.test(name));
  expect(left).toEqual(['busy', 'busy.draft']);
});

test('no link that an install left is written through', async () => {
  const cache = folderWith({ mine: 'kept' });
  await stored(cache, 'recipe', (folder) => symlink('../../mine', join(folder, 'seal')));
  expect(readFileSync(join(cache, 'mine'), 'utf8')).toBe('kept');
});

test('a cache that cannot be written is named', async () => {
  const cache = join(folderWith({ file: '' }), 'file');
  await expect(stored(cache, 'recipe', fill)).rejects.toThrow(`Could not install into ${cache}`);
});
