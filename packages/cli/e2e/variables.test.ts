import { scripted } from '@mcpward/fixtures/servers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { binary, Folder, idsOf } from './support';
import { serving, tool } from './tools';

const secret = 'Zq7dummy9Xv';

function configure(folder, tools, env) {
  folder.write('mcpward.yaml', { server: { ...scripted(serving(...tools)), env } });
}

it('where a variable differs, an echo and a chance mention pass, and are served as sent', async () => {
  const folder = new Folder();
  const moveTo = (region) => {
    const inputSchema = { type: 'object', properties: { a: { type: 'string', default: region } } };
    const tools = [tool('find', { description: `In ${region}, e.g. us-east-1.`, inputSchema })];
    configure(folder, tools, { REGION: '${REGION}' });
    folder.env.REGION = region;
    return tools;
  };
  moveTo('us-east-1');
  await folder.mcpward('baseline');
  expect(folder.read('mcpward.lock.json')).not.toContain('us-east-1');

  const tools = moveTo('eu-west-2');
  expect((await folder.mcpward('diff')).code).toBe(0);
  const client = new Client({ name: 'agent', version: '1.0.0' });
  const guard = { command: process.execPath, args: [binary, 'guard'], env: folder.env };
  await client.connect(new StdioClientTransport({ ...guard, cwd: folder.root, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools).toEqual(tools);
});

it("a placeholder in a secret's place fails until it is pinned", async () => {
  const folder = new Folder();
  configure(folder, [tool('find', { description: `Uses ${secret}.` })], { KEY: secret });
  await folder.mcpward('baseline');
  configure(folder, [tool('find', { description: 'Uses ${KEY}.' })], { KEY: secret });
  const report = await folder.report('diff');
  expect(idsOf(report, 'fail')).toEqual(['drift/description_changed']);
  expect((await folder.mcpward('baseline', '--accept', report.reviewId)).code).toBe(0);
  expect((await folder.mcpward('diff')).code).toBe(0);
});

it('with no server running, the secrets of an imported server are masked', async () => {
  const folder = new Folder({ import: ['.mcp.json'] });
  folder.write('.mcp.json', { mcpServers: { a: { command: 'a', args: ['--token', secret] } } });
  folder.write('old.json', { tools: [tool('find', { description: `Uses ${secret}.` })] });
  folder.write('new.json', { tools: [tool('find', { description: 'Uses nothing.' })] });
  const { stdout } = await folder.mcpward('diff', 'old.json', 'new.json');
  expect(stdout).toContain('${TOKEN}');
  expect(stdout).not.toContain(secret);
});
