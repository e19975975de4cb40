import { pipeline, Readable } from 'node:stream';
import { scripted, serve } from '@mcpward/fixtures/servers';
import { expect, onTestFinished, test } from 'vitest';
import { finished, Folder } from './support';

const pouring = (text: string) => ({
  command: process.execPath,
  args: ['-e', `for (;;) try { fs.writeSync(1, ${JSON.stringify(text)}.repeat(9999)) } catch {}`],
});

async function streaming(text: string) {
  const { url, close } = await serve((_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const endless = new Readable({ read: () => endless.push(text.repeat(9999)) });
    pipeline(endless, response, () => undefined);
  });
  onTestFinished(close);
  return { url };
}

const timeouts = { connect_ms: 100_000 };

test.for([
  ['stdio', '\n'],
  ['stdio', '\r\n'],
  ['http', '\r'],
  ['http', ': still here\n'],
  ['http', 'data:\n\n'],
])('on %s, a flood of %j is refused', async ([transport, text]) => {
  const server = transport === 'stdio' ? pouring(text) : await streaming(text);
  const { code, stdout } = await new Folder({ server, timeouts }).mcpward('scan');
  expect(stdout).toContain('flood of blank lines');
  expect(code).toBe(2);
});

test.for(['\n', ' \t\n'])('the guard refuses a flood of %j', async (text) => {
  const folder = new Folder({ server: scripted({}) });
  await folder.pin();
  folder.configure({ server: pouring(text), timeouts });

  const guard = folder.start('guard');
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test' } };
  guard.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  const { code, stderr } = await finished(guard);

  expect(stderr).toContain('sent a flood of');
  expect(code).toBe(2);
});
