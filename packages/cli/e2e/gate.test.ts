import { readFileSync } from 'node:fs';
import { contractCases } from '@mcpward/fixtures/drift-cases/contracts';
import { narrowings } from '@mcpward/fixtures/drift-cases/narrowings';
import { respellings } from '@mcpward/fixtures/drift-cases/respellings';
import { rootEdits, valueEdits } from '@mcpward/fixtures/drift-cases/schema-edits';
import { object } from '@mcpward/fixtures/drift-cases/schemas';
import { scripted } from '@mcpward/fixtures/servers';
import { review } from '@mcpward/gate';
import { readLockfile, writeLockfile } from '@mcpward/lockfile';
import { groupBy, stringifyJson } from '@mcpward/model';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { binary, Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

const lock = 'mcpward.lock.json';

function driftCases() {
  const core = readFileSync(
    new URL('../../../fixtures/drift-cases/core.jsonl', import.meta.url),
    'utf8',
  );
  const asTool = (schema) => ({
    tools: [{ name: 'find', inputSchema: schema, outputSchema: schema }],
  });
  const edits = (table, wrap) =>
    Object.entries(table).map(([id, sides]) => ({
      id,
      before: asTool(wrap(sides[0])),
      after: asTool(wrap(sides[1])),
    }));
  return [
    ...core
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
    ...contractCases,
    ...edits(rootEdits, (root) => root),
    ...[valueEdits, narrowings, respellings].flatMap((table) =>
      edits(table, (value) => object({ value })),
    ),
  ].map((one, index) => ({ ...one, id: `${index} ${one.id}` }));
}

/** As JSON, without the place in a file that only the binary knows. */
const plain = (results) =>
  JSON.parse(stringifyJson(results.map(({ location, ownLocation, ...result }) => result)));

describe('review', () => {
  it("gives the binary's results on every drift case", async () => {
    // In one lockfile the cases are each other's peers, which they are not one by one.
    const policy = {
      checks: { collision: false },
      rules: { 'portability/tool-count': 'off', 'security/shadowing': 'off' },
    };
    const folder = new Folder(policy);
    const cases = driftCases();
    const saved = async (side) => {
      const servers = new Map(cases.map((one) => [one.id, { contract: one[side] }]));
      await writeLockfile(folder.path(side), { servers });
      return (await readLockfile(folder.path(side))).servers;
    };
    const [before, after] = [await saved('before'), await saved('after')];
    const report = await folder.report('diff', 'before', 'after');
    const byCase = groupBy(report.results, ({ server }) => server);

    const verdicts = new Set();
    for (const { id } of cases) {
      const theirs = byCase.get(id);
      const { passed, results } = await review(before.get(id), after.get(id), {
        policy,
        server: id,
      });
      expect(plain(results), id).toEqual(plain(theirs));
      expect(passed, id).toBe(
        theirs.every(({ status }) => status !== 'fail' && status !== 'error'),
      );
      verdicts.add(passed);
    }
    expect(verdicts).toEqual(new Set([true, false]));
  });

  it('gives the id that baseline accepts, for a look-alike name that fails diff', async () => {
    const server = scripted(serving(tool('get_weather')));
    const folder = new Folder({ server });
    await folder.mcpward('baseline');
    server.rewrite(serving(tool('get_weather'), tool('get_vveather')));
    const report = await folder.report('diff');
    expect([report.code, idsOf(report, 'fail')]).toEqual([1, ['collision/tool-name']]);

    const pinned = (await readLockfile(folder.path(lock))).servers.get('default');
    const live = JSON.parse((await folder.mcpward('inspect', '--json')).stdout);
    const { reviewId } = await review(pinned, live);
    expect(reviewId).toBe(report.reviewId);
    expect(await folder.mcpward('baseline')).toMatchObject({ code: 1 });
    expect(await folder.mcpward('baseline', '--accept', reviewId)).toMatchObject({ code: 0 });
    expect(await folder.mcpward('diff')).toMatchObject({ code: 0 });
  });
});

it('reports a clash between two upgrades, and not one that the pins already had', async () => {
  const [sky, notes] = [scripted(serving(tool('search'))), scripted(serving(tool('search')))];
  const folder = new Folder({ servers: { sky, notes } });
  await folder.mcpward('baseline');
  sky.rewrite(serving(tool('search'), tool('get_weather')));
  notes.rewrite(serving(tool('search'), tool('get_vveather')));
  const { results } = await folder.report('diff');
  const clashes = results.filter(({ id }) => id === 'collision/tool-name');
  expect(clashes.map(({ subject }) => subject.name)).toEqual(['get_weather', 'get_vveather']);
});

describe("a plugin's rule", () => {
  const forced = (name) => {
    const { inputSchema } = tool(name);
    return tool(name, {
      inputSchema: {
        ...inputSchema,
        properties: { ...inputSchema.properties, force: { type: 'boolean' } },
      },
    });
  };
  function project(server, config = {}) {
    const folder = new Folder({ server, plugins: ['./acme.mjs'], ...config });
    folder.write(
      'acme.mjs',
      `export default { name: 'acme', rules: [{
        id: 'acme/no-force', severity: 'error', summary: 'S.', help: 'H.',
        optionsSchema: { properties: { word: { type: 'string' } } },
        check({ contract, report }) {
          if (process.env.BROKEN) throw new Error('oops');
          for (const { name, inputSchema } of contract.tools)
            if (inputSchema.properties.force) report({ subject: { kind: 'tool', name }, message: 'Forced.' });
        } }] };`,
    );
    return folder;
  }

  it('is shown by a first baseline, and then gates what the pin did not have', async () => {
    const server = scripted(serving(forced('old'), tool('notes')));
    const folder = project(server);
    const first = await folder.report('baseline');
    expect([first.code, idsOf(first, 'warn')]).toEqual([0, ['acme/no-force']]);
    const bytes = folder.read(lock);

    server.rewrite(serving(forced('old'), forced('notes')));
    for (const command of ['diff', 'baseline']) {
      const report = await folder.report(command);
      expect(report.code).toBe(1);
      expect(withStatus(report, 'fail')).toMatchObject([
        { id: 'acme/no-force', subject: { name: 'notes' } },
      ]);
    }
    expect(folder.read(lock)).toBe(bytes);

    const client = new Client({ name: 'agent', version: '1.0.0' });
    onTestFinished(() => client.close());
    const entry = { command: process.execPath, args: [binary, 'guard'], cwd: folder.root };
    await client.connect(new StdioClientTransport({ ...entry, stderr: 'ignore' }));
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['old']);
  });

  it('that throws is exit 2, even when nothing changed', async () => {
    const folder = project(scripted(serving(tool('notes'))));
    await folder.mcpward('baseline');
    folder.env.BROKEN = 'yes';
    const report = await folder.report('diff');
    expect([report.code, idsOf(report, 'error')]).toEqual([2, ['acme/no-force']]);
  });

  it('has its options refused at their line, before any server starts', async () => {
    const server = scripted(serving(tool('notes')));
    const folder = project(server, { rules: { 'acme/no-force': { options: { word: 7 } } } });
    const line = folder
      .read('mcpward.yaml')
      .split('\n')
      .findIndex((text) => text.includes('word: 7'));
    const { code, stderr } = await folder.mcpward('baseline');
    expect([code, server.log()]).toEqual([2, []]);
    expect(stderr).toMatch(
      new RegExp(`mcpward.yaml:${line + 1}:\\d+: rules.acme/no-force.options.word must be string`),
    );
  });
});
