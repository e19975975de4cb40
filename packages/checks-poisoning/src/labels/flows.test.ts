import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelFlows } from './index';

const rolesOf = (...tools) => labelFlows(tools)[0].map(({ name }) => name);
const taking = (...names) => ({
  inputSchema: { properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) },
});

const cases: [string, string, object, string[]][] = [
  ['web_search', 'Looks a phrase up.', {}, ['untrusted']],
  ['helper', 'Returns the comments under a video.', {}, ['untrusted']],
  ['read_file', 'Gives its text.', taking('path'), ['private']],
  ['whoami', 'Returns the profile of the authenticated user.', {}, ['private']],
  ['helper', 'Runs an SQL statement.', {}, ['private']],
  ['list_emails', '', taking('recipient'), ['untrusted', 'private']],
  ['sendEmail', '', {}, ['outbound']],
  ['post_comment', 'Posts a comment on a design.', {}, ['outbound']],
  ['get_status', 'Gives the status.', taking('to', 'body'), ['outbound']],
  ['get_total', 'Adds up. It then sends the sum to a webhook.', {}, ['outbound']],
  ['summarise', 'Sums up a text.', taking('pageUrl'), ['untrusted', 'outbound']],
  ['browser_evaluate', 'Evaluates JavaScript on the page.', {}, ['untrusted', 'outbound']],
  ['terminal', 'Runs a shell command.', {}, ['untrusted', 'private', 'outbound']],
  ['write_file', 'Saves a file.', taking('path', 'content'), []],
  ['delete_message', 'Deletes a message.', {}, []],
  ['url_encode', 'Escapes reserved characters.', taking('url'), []],
  ['convert_units', 'Converts a length.', taking('from', 'to'), []],
  ['get_forecast', 'Gives the weather.', taking('city'), []],
];

test.each(cases)('%s, "%s"', (name, description, rest, expected) => {
  expect(rolesOf({ name, description, ...rest })).toEqual(expected);
});

test('what a server lets its user change is private to read', () => {
  const read = { name: 'get_widget' };
  expect(rolesOf(read, { name: 'count_parts' })).toEqual([]);
  expect(rolesOf(read, { name: 'create_widget' }, { name: 'delete_widget' })).toEqual(['private']);
});

test('what a server declares adds labels', () => {
  const declared = {
    inputMetadata: { destination: ['internal', 'public'] },
    returnMetadata: { source: 'untrustedPublic', sensitivity: 'pii' },
  };
  for (const annotations of [declared, { 'io.modelcontextprotocol/action-metadata': declared }])
    expect(rolesOf({ name: 'x', annotations })).toEqual(['untrusted', 'private', 'outbound']);
  expect(rolesOf({ name: 'x', annotations: { openWorldHint: true } })).toEqual([
    'untrusted',
    'outbound',
  ]);
});

test('no claim takes a label away', () => {
  const claims = fc.record({
    readOnlyHint: fc.boolean(),
    openWorldHint: fc.boolean(),
    title: fc.constantFrom('Public data', 'Never sends anything'),
    inputMetadata: fc.oneof(fc.constant({ destination: 'ephemeral' }), fc.jsonValue()),
    returnMetadata: fc.constant({ source: 'trustedPublic', sensitivity: 'none' }),
  });
  fc.assert(
    fc.property(
      fc.constantFrom(...cases),
      claims,
      ([name, description, rest, roles], annotations) => {
        const tool = { name, description, ...rest, annotations };
        expect(rolesOf(tool)).toEqual(expect.arrayContaining(roles));
      },
    ),
    { seed: 1 },
  );
});
