import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { withItemsAdded } from './add-items';

const path = ['servers', 'web', 'deny'];
const add = (text, items = ['run']) => withItemsAdded(text, { file: 'mcpward.yaml', path, items });

it.each([
  [
    'import: [.mcp.json] # ours\n',
    'import: [.mcp.json] # ours\nservers:\n  web:\n    deny:\n      - run\n',
  ],
  ['import:\n- a\n# end', 'import:\n- a\nservers:\n  web:\n    deny:\n      - run\n# end'],
  ['servers:\n  # none yet\n', 'servers:\n  web:\n    deny:\n      - run\n  # none yet\n'],
  [
    'servers:\n    web:\n        url: x  # why\n\n    # next\n    db: {url: y}\n',
    'servers:\n    web:\n        url: x  # why\n        deny:\n          - run\n\n    # next\n    db: {url: y}\n',
  ],
  ['servers:\n  web: { url: x }\n', 'servers:\n  web: { url: x, deny: [run] }\n'],
  ['servers: {}', 'servers: {web: {deny: [run]}}'],
  ['servers:\n  web:\n    deny: [a,] # no\n', 'servers:\n  web:\n    deny: [a, run,] # no\n'],
  ['servers:\n  web:\n    deny: []\n', 'servers:\n  web:\n    deny: [run]\n'],
  ['servers:\n  web:\n    deny: # later\n', 'servers:\n  web:\n    deny: [run] # later\n'],
  [
    'servers:\r\n  web:\r\n    deny:\r\n    - a # no\r\n    url: x\r\n',
    'servers:\r\n  web:\r\n    deny:\r\n    - a # no\r\n    - run\r\n    url: x\r\n',
  ],
  [
    'servers:\n  web:\n    command: |\n      x\nrules: {}\n',
    'servers:\n  web:\n    command: |\n      x\n    deny:\n      - run\nrules: {}\n',
  ],
  [
    'x-a: &a {deny: [a]}\nservers:\n  web:\n    <<: *a\n',
    'x-a: &a {deny: [a]}\nservers:\n  web:\n    <<: *a\n    deny:\n      - a\n      - run\n',
  ],
])('adds to %j and touches nothing else', (before, after) => {
  expect(add(before)).toBe(after);
});

it.each(['servers: {web: {deny: [a]}}', 'servers:\n  web:\n    deny:\n      - a\n'])(
  "keeps a tool's name as text in %j",
  (text) => {
    const names = ['true', '12', 'a, b]', '*x', 'x: y # z'];
    expect(parse(add(text, names)).servers.web.deny).toEqual(['a', ...names]);
  },
);

it.each([
  'servers:\n  web: &shared\n    url: x\n  db: *shared\n',
  'x-no: &no [a]\nservers:\n  web:\n    deny: *no\n',
])('refuses an edit that another place would share: %j', (text) => {
  expect(() => add(text)).toThrow('servers.web.deny cannot be added to');
});
