import { expect, test } from 'vitest';
import { labelTool } from './index';

const namesOf = (tool) => labelTool(tool).map(({ name }) => name);
const taking = (name, schema = {}) => ({ inputSchema: { properties: { [name]: schema } } });

test.each([
  ['runPython', '', {}, ['runs-code']],
  ['helper', 'Executes a shell command in the project.', {}, ['runs-code']],
  ['helper', 'Helps. Unsafe: equivalent to remote code execution.', {}, ['runs-code']],
  ['tidy', 'Tidies up.', taking('script', { description: 'What to run' }), ['runs-code']],
  ['purge', 'Tidies up.', {}, ['destroys']],
  ['tidy', 'Finds old rows and deletes them.', {}, ['destroys']],
  ['tidy', 'Tidies up. This cannot be undone.', {}, ['destroys']],
  ['notify', 'Sends an email to the owner.', {}, ['reaches-out']],
  ['summarise', 'Sums up a page.', taking('pageUrl'), ['reaches-out']],
  ['ssh_exec', '', taking('host'), ['runs-code', 'reaches-out']],
  ['list_deleted_items', 'Lists what was deleted.', {}, []],
  ['get_run', 'Gets the log of one run of a script.', {}, []],
  ['run_report', 'Runs a report on code coverage.', taking('code', { type: 'integer' }), []],
  ['drag', 'Drag and drop an element, for a clear view.', {}, []],
  ['archive', 'Hides a note, and does not permanently delete it.', {}, []],
  ['weather', 'Gives the weather.', taking('countryCode'), []],
])('%s, "%s"', (name, description, rest, expected) => {
  expect(namesOf({ name, description, ...rest })).toEqual(expected);
});

test('a hint adds a label, and never takes one away', () => {
  expect(labelTool({ name: 'tidy', annotations: { destructiveHint: true } })).toEqual([
    { name: 'destroys', source: 'hint', evidence: 'destructiveHint: true' },
  ]);
  const annotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };
  expect(namesOf({ name: 'delete_all', annotations })).toEqual(['destroys']);
});

test('a malformed tool has no label', () => {
  expect(labelTool({ name: 3, description: [], inputSchema: { properties: { a: null } } })).toEqual(
    [],
  );
});
