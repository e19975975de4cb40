import { scripted } from '@mcpward/fixtures/servers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { binary, Folder } from './support';
import { serving, tool } from './tools';

it('has the guard neither list nor call a tool that is denied, or not allowed', async () => {
  const server = scripted(serving(tool('notes'), tool('notes_purge'), tool('books')));
  const folder = new Folder({ server });
  await folder.pin();
  folder.configure({ server: { ...server, allow: ['notes*'], deny: ['*_purge'] } });
  const client = new Client({ name: 'agent', version: '1.0.0' });
  const entry = { command: process.execPath, args: [binary, 'guard'], cwd: folder.root };
  await client.connect(new StdioClientTransport({ ...entry, stderr: 'ignore' }));
  onTestFinished(() => client.close());

  expect((await client.listTools()).tools).toMatchObject([{ name: 'notes' }]);
  expect((await client.callTool({ name: 'notes', arguments: {} })).isError).toBeFalsy();
  for (const name of ['notes_purge', 'books']) {
    expect(await client.callTool({ name, arguments: {} })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('does not allow this tool') }],
    });
  }
});
