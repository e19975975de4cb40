import { expect, test } from 'vitest';
import { parseGuardCall } from './guard-call';
import { guardEntry } from './guard-entry';

const setup = { mcpward: ['npx', '@mcpward/cli'], server: 'notes' };

test('an entry for a configured server has its name, flags and variables', () => {
  const flags = {
    config: '/app/mcpward.yaml',
    log: undefined,
    strict: true,
    observe: false,
    interval: 5,
  };
  expect(guardEntry({ ...setup, flags, variables: ['TOKEN'] })).toEqual({
    command: 'npx',
    args: '@mcpward/cli guard notes --config /app/mcpward.yaml --strict --interval 5'.split(' '),
    env: { TOKEN: '${TOKEN}' },
  });
});

test.each([
  [
    { command: 'node', args: ['notes.js', '--url', 'x'] },
    { command: ['node', 'notes.js', '--url', 'x'] },
  ],
  [
    { url: 'https://notes.example', headers: { Key: 'a: b' } },
    { url: 'https://notes.example', headers: [['Key', 'a: b']] },
  ],
])('an entry that spells out %j reads back as that server', (launch, read) => {
  const { command, args } = guardEntry({ ...setup, launch });
  expect(parseGuardCall([command, ...args])).toMatchObject({
    command: [],
    env: [],
    headers: [],
    ...read,
  });
});
