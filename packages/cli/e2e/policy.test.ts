import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

/** A pinned server that has since lost its `books` tool. */
async function afterRemoval(config: object, settings: object = {}) {
  const server = scripted(serving(tool('notes'), tool('books')));
  const folder = new Folder({ server });
  await folder.pin();
  server.rewrite(serving(tool('notes')));
  folder.configure({ server: { ...server, ...settings }, ...config });
  return folder;
}

describe('ignore', () => {
  const entry = { id: 'drift/tool_removed', subject: 'b*', reason: 'Retired' };

  it('expires by the clock', async () => {
    const folder = await afterRemoval({ ignore: [{ ...entry, until: '2020-01-01' }] });
    expect(idsOf(await folder.report('diff'), 'fail')).toEqual(['drift/tool_removed']);
  });

  it('is not called unused by a first pin, which compares nothing', async () => {
    const folder = new Folder({ server: scripted(), ignore: [entry] });
    expect(idsOf(await folder.report('baseline'), 'warn')).toEqual([]);
  });

  it('warns of an entry that matches nothing, in a command that checks its rule', async () => {
    const unused = { id: 'schema/tool-name', reason: 'Legacy names' };
    const folder = await afterRemoval({ ignore: [entry, unused] });
    const report = await folder.report('diff');
    expect([report.code, idsOf(report, 'warn')]).toEqual([0, []]);
    expect(withStatus(await folder.report('run'), 'warn')).toMatchObject([
      { id: 'config/unused-ignore', location: { file: 'mcpward.yaml' } },
    ]);
  });
});

describe('uses', () => {
  it('must name pinned tools', async () => {
    const { code, stdout } = await (await afterRemoval({}, { uses: ['book'] })).mcpward('diff');
    expect(code).toBe(2);
    expect(stdout).toContain('Did you mean "books"?');
  });
});

describe('rules and checks', () => {
  it.each(['diff', 'run', 'baseline'])('%s refuses a misspelt rule id', async (command) => {
    const folder = await afterRemoval({ rules: { 'drift/tool_remove': 'off' } });
    const { code, stderr } = await folder.mcpward(command);
    expect(code).toBe(2);
    expect(stderr).toMatch(/mcpward\.yaml:\d+[^]*Did you mean "drift\/tool_removed"/);
  });

  it("lets a server's checks override the shared ones", async () => {
    const server = scripted(serving(tool('notes', { description: undefined })));
    const folder = new Folder({
      servers: { lax: server, strict: { ...server, checks: { schema: true } } },
      checks: { schema: false },
    });
    const { results } = await folder.report('scan');
    const found = results.filter(({ id }) => id === 'schema/tool-description');
    expect(found.map(({ server }) => server)).toEqual(['strict']);
  });
});
