import { expect, test } from 'vitest';
import { diffContracts, diffSnapshots } from './index';

const classesOf = (name, before, after, others = []) =>
  diffContracts(
    { tools: [{ name, ...before }, ...others] },
    { tools: [{ name, ...after }, ...others] },
  ).map((change) => change.class);
const [text, metadata] = ['description_changed', 'metadata_changed'];

test.each([
  ['move_file', 'Move File', metadata],
  ['API-retrieve-a-page', 'Retrieve A Page', metadata],
  ['gzip-file', 'GZip File Tool', metadata],
  ['monitorCreate', 'Create monitor', metadata],
  ['read_and_delete_file', 'Read File', text],
  ['move_file', 'Move File Safely', text],
  ['usd_to_eur', 'EUR to USD', text],
  ['move_file', 'Move\u200B File', text],
  ['move_file', 'Move File!', text],
])('a new title on %s, "%s", is %s', (name, title, expected) => {
  expect(classesOf(name, {}, { title })).toEqual([expected]);
  expect(classesOf(name, {}, { annotations: { title } })).toEqual([expected]);
});

test('a title may leave out only a prefix that the other tools share', () => {
  const title = { title: 'Click' };
  expect(classesOf('browser_click', {}, title, [{ name: 'browser_type' }])).toEqual([metadata]);
  expect(classesOf('never_click', {}, title, [{ name: 'browser_type' }])).toEqual([text]);
});

test('a title that is copied or moved is metadata, but two new ones do not vouch for each other', () => {
  const [title, annotations] = ['Tidy up', { title: 'Tidy up' }];
  expect(classesOf('purge', { annotations }, { title, annotations })).toEqual([metadata]);
  expect(classesOf('purge', { annotations }, { title })).toEqual([metadata, metadata]);
  expect(classesOf('purge', {}, { title, annotations })).toEqual([text, metadata]);
});

test('a title that loses its warning is text', () => {
  expect(classesOf('purge', { title: 'Purge for good' }, { title: 'Purge' })).toEqual([text]);
});

test("a parameter's title may restate its name too", () => {
  const schema = (title) => ({ inputSchema: { properties: { file_path: { title } } } });
  expect(classesOf('read', schema(), schema('File Path'))).toEqual([metadata]);
  expect(classesOf('read', schema(), schema('Key File Path'))).toEqual([text]);
});

const description = 'Finds the records that match a query.';
const old = { name: 'find', description, annotations: { readOnlyHint: true } };
const renamed = { tools: [{ name: 'search', description }] };

test('a renamed tool is compared with its old self', () => {
  expect(diffContracts({ tools: [old] }, renamed)).toContainEqual(
    expect.objectContaining({
      class: 'annotation_changed',
      subject: { kind: 'tool', name: 'search' },
      message: expect.stringMatching(/^no longer read-only.* \(against "find"\)$/),
    }),
  );
});

test('what a pin never recorded of a renamed tool is no change', () => {
  const changes = diffSnapshots(
    { contract: { tools: [old] }, unrecorded: ['toolTitles'] },
    { contract: { tools: [{ ...old, name: 'search', title: 'Look up' }] } },
  );
  expect(changes.map((change) => change.class).sort()).toEqual(['tool_added', 'tool_removed']);
});
