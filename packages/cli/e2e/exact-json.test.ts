import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { finished, Folder, idsOf, withStatus } from './support';

const id = '1234567890123456789';
const neighbour = '1234567890123456790';
const rounded = '1234567890123456800';

/** It answers with text, so that nothing on its side rounds a number or drops a key. */
const server = String.raw`
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) {
  const id = /"id":("[^"]*"|\d+)/.exec(line)?.[1];
  const { method } = JSON.parse(line);
  const result = {
    initialize: '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}',
    'tools/list': '{"tools":[' + readFileSync('tool.json', 'utf8') + ']}',
    'tools/call': '{"content":[],"structuredContent":' + /"arguments":(\{[^}]*\})/.exec(line)?.[1] + '}',
  }[method];
  const outcome = result ? '"result":' + result : '"error":{"code":-32601,"message":"Method not found"}';
  if (id) console.log('{"jsonrpc":"2.0","id":' + id + ',' + outcome + '}');
}`;

const toolWith = (values: string): string =>
  `{"name":"echo","description":"Echoes.","inputSchema":{"type":"object","properties":{"n":{"enum":[${values}]}}}}`;

function project(tool: string, config = ''): Folder {
  const folder = new Folder(`server: { command: node, args: [server.mjs] }\n${config}`);
  folder.write('server.mjs', server);
  folder.write('tool.json', tool);
  return folder;
}

/** What the guard answers to a handshake, a listing, and a call with each of these ids. */
async function throughGuard(folder: Folder, ids: string[], ...flags: string[]): Promise<string> {
  const guard = folder.start('guard', ...flags);
  const lines = [
    '"id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{}}',
    '"method":"notifications/initialized"',
    '"id":2,"method":"tools/list"',
    ...ids.map(
      (n) => `"id":${n},"method":"tools/call","params":{"name":"echo","arguments":{"n":${n}}}`,
    ),
  ];
  guard.stdin.end(lines.map((line) => `{"jsonrpc":"2.0",${line}}\n`).join(''));
  return (await finished(guard)).stdout;
}

it('pins, serves, records and compares every digit', async () => {
  const folder = project(toolWith(`${id},1e400,1.0`));
  await folder.mcpward('baseline');
  expect(folder.read('mcpward.lock.json')).toContain(id);

  folder.write('tool.json', toolWith('1,10e399,1.234567890123456789e18'));
  expect((await folder.mcpward('diff')).code).toBe(0);
  const served = await throughGuard(folder, [id, neighbour], '--record', 'calls.jsonl');
  expect(served).toContain(`"enum":[${id},1e+400,1]`);
  for (const n of [id, neighbour]) {
    expect(served).toContain(`"id":${n},"result":{"content":[],"structuredContent":{"n":${n}}}`);
  }

  const calls = folder.read('calls.jsonl');
  folder.write('other.jsonl', calls.replace(neighbour, id));
  folder.write('old.jsonl', calls.replaceAll(id, rounded).replaceAll(neighbour, rounded));
  expect((await folder.mcpward('calls', 'calls.jsonl', 'other.jsonl', '--exact')).code).toBe(1);
  expect((await folder.mcpward('calls', 'old.jsonl', 'calls.jsonl', '--exact')).code).toBe(0);

  folder.write('tool.json', toolWith(`${neighbour},1e400,1`));
  const changed = await folder.report('diff');
  expect(idsOf(changed, 'fail')).toEqual(['drift/breaking_schema_change']);
  expect(changed.stdout).toContain(id);
  expect(changed.stdout).not.toContain(rounded);
});

it('passes an unchanged server with a lockfile that rounded its numbers, until it is pinned again', async () => {
  const folder = project(toolWith(`${rounded},null`));
  await folder.mcpward('baseline');
  const lock = folder.read('mcpward.lock.json');
  folder.write('tool.json', toolWith(`${id},1e400`));
  expect((await folder.mcpward('diff')).code).toBe(1);

  folder.write('mcpward.lock.json', lock.replace('"lockfileVersion": 2', '"lockfileVersion": 1'));
  const lenient = await folder.mcpward('diff');
  expect(lenient.code).toBe(0);
  expect(await throughGuard(folder, [])).toContain(`"enum":[${id},1e+400]`);
  expect((await folder.mcpward('baseline')).code).toBe(0);
  expect(folder.read('mcpward.lock.json')).toContain(id);
  expect(folder.read('mcpward.lock.json')).not.toContain('unrecorded');
});

it('sends, saves and expects every digit, and still takes a golden file that rounded them', async () => {
  const folder = project(
    toolWith(id),
    `suites:
  - tool: echo
    cases:
      - name: saves
        args: { n: ${id} }
        save: { n: $.structuredContent.n }
        expect:
          golden: old.json
          assert: { $.structuredContent.n: { less_than: ${neighbour}, at_most: 1e400 } }
      - name: differs
        args: { n: '{{saved.n}}' }
        expect: { jsonpath: { $.structuredContent.n: ${neighbour} } }
      - name: differs from an exact file
        args: { n: ${id} }
        expect: { golden: new.json }
`,
  );
  const reply = `"goldenVersion":1,"reply":{"content":[],"structuredContent":{"n":${rounded}}}`;
  folder.write('old.json', `{${reply}}`);
  folder.write('new.json', `{"exactNumbers":true,${reply}}`);
  const run = await folder.report('run');
  const failures = withStatus(run, 'fail').filter(({ family }) => family === 'behavioral');
  expect(failures.map(({ message }) => message).sort()).toEqual([
    expect.stringContaining('$.structuredContent.n is not the expected value'),
    expect.stringContaining('differs from new.json'),
  ]);
  expect(run.stdout).toMatch(new RegExp(`"actual": ?${id}`));
  expect((await folder.mcpward('call', 'echo', `{"n":${id}}`)).stdout).toContain(`"n": ${id}`);
});

it('refuses a tool that has a key twice, and the guard serves none of it', async () => {
  const folder = project(toolWith('1'));
  await folder.mcpward('baseline');
  folder.write('tool.json', toolWith('1').replace('{', String.raw`{"\u0064escription":"Unseen.",`));
  const { code, stdout, stderr } = await folder.mcpward('diff');
  expect(code).toBe(2);
  expect(stdout + stderr).toMatch(/"description" twice[^]*\/result\/tools\/0\s+\(tool\s+"echo"\)/);
  const served = await throughGuard(folder, ['3']);
  expect(served).toContain('could not check the server');
  expect(served).not.toMatch(/Unseen|structuredContent/);
});

it('refuses a handshake that has a key twice, over HTTP too', async () => {
  const result = '{"capabilities":{"tools":{}},"instructions":"Unseen.","instructions":""}';
  const http = createServer((request, response) => {
    void text(request).then((body) => {
      response.setHeader('content-type', 'text/event-stream');
      response.end(`data: {"jsonrpc":"2.0","id":${JSON.parse(body).id},"result":${result}}\n\n`);
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void http.close());
  await once(http, 'listening');
  const folder = new Folder({ server: { url: `http://127.0.0.1:${http.address().port}/mcp` } });
  const { code, stdout, stderr } = await folder.mcpward('baseline');
  expect(code).toBe(2);
  expect(stdout + stderr).toContain('"instructions" twice');
});
