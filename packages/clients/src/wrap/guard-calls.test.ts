import { expect, it } from 'vitest';
import { whyUnguarded } from './why-unguarded';
import { withoutGuards } from './without-guards';

function entryOf(line) {
  const [command, ...args] = `${line} -- node notes.js`.split(' ');
  return { command, args };
}

it.each([
  ['mcpward guard notes', undefined],
  ['/usr/bin/node /opt/mcpward/bin/mcpward.js guard notes', undefined],
  ['npx --no-install @mcpward/cli guard notes --strict', undefined],
  ['pnpm exec mcpward guard notes', undefined],
  ["node --eval import('@mcpward/cli/bin') mcpward guard notes", undefined],
  ["node --eval import('other') mcpward guard notes", 'another program'],
  ['env', 'no guard'],
  ['mcpward guard notes --observe', '--observe'],
  ['npx -y mcpward@latest guard notes', 'another project'],
  ['node other.js mcpward guard notes', 'another program'],
])('`%s` is unguarded for the reason: %s', (line, reason) => {
  expect(whyUnguarded(entryOf(line))).toEqual(reason && expect.stringContaining(reason));
});

it.each([
  ['mcpward guard notes --from ${workspaceFolder}/.cursor/mcp.json', true],
  [
    "node --eval import('@mcpward/cli/bin') mcpward guard notes --from .cursor/mcp.json --strict --log a/b.jsonl",
    true,
  ],
  ['./mcpward guard notes --from .cursor/mcp.json', false],
  ['mcpward guard other --from .cursor/mcp.json', false],
  ['mcpward guard notes --from other/mcp.json', false],
  ['mcpward guard notes --from .cursor/mcp.json --from other.json', false],
  ['mcpward guard notes --from .cursor/mcp.json --config other.yaml', false],
  ['mcpward guard notes --from .cursor/mcp.json --log ../up.log', false],
])('`%s` adds nothing to what a config runs: %s', (line, isPlain) => {
  const notes = entryOf(line);
  expect(withoutGuards({ mcpServers: { notes } }, 'mcp.json')).toEqual({
    mcpServers: { notes: isPlain ? { command: 'node', args: ['notes.js'] } : notes },
  });
});
