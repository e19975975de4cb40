import { readFileSync } from 'node:fs';
import { diffContracts } from '@mcpward/classifier';
import { scripted } from '@mcpward/fixtures/servers';
import { testRule } from '@mcpward/model/testing';
import { expect, test } from 'vitest';
import { Folder, withStatus } from './support';

const page = readFileSync(new URL('../../../docs/plugins.md', import.meta.url), 'utf8');
const [needsTitle, noNewDestructiveTool] = page.match(/(?<=^```js\r?\n).*?(?=^```)/gms);

const tool = (name, annotations) => ({
  name,
  description: `Does ${name} on a note.`,
  inputSchema: { type: 'object', properties: {} },
  annotations,
});
const wipe = tool('wipe', { destructiveHint: true });
const read = tool('read', { readOnlyHint: true });

test('"no new destructive tool" has ten lines, and goes by the hints of new tools', async () => {
  expect(noNewDestructiveTool.trimEnd().split('\n')).toHaveLength(10);
  const plugin = await import(`data:text/javascript,${encodeURIComponent(noNewDestructiveTool)}`);
  const pinned = { tools: [wipe] };
  const adding = (...tools) => {
    const contract = { tools: [wipe, ...tools] };
    return { contract, pinned, changes: diffContracts(pinned, contract) };
  };
  await testRule(plugin.default.rules[0], {
    valid: [pinned, adding(), adding(read), adding(tool('add', { destructiveHint: false }))],
    invalid: [adding(tool('drop')), adding(read, tool('drop', { destructiveHint: true }))],
  });
});

test.each([
  ['acme/no-new-destructive-tool', noNewDestructiveTool],
  ['acme/needs-title', needsTitle],
])('%s fails diff for a new tool alone, until that is accepted', async (id, plugin) => {
  const folder = new Folder();
  const serve = (...tools) =>
    folder.configure({ server: scripted({ contract: { tools } }), plugins: ['./acme.mjs'] });
  folder.write('acme.mjs', plugin);
  serve(wipe);
  expect((await folder.mcpward('baseline')).code).toBe(0);

  serve(wipe, { ...read, title: 'Read' }, tool('drop'));
  const report = await folder.report('diff');
  expect(report.code).toBe(1);
  expect(withStatus(report, 'fail')).toMatchObject([{ id, subject: { name: 'drop' } }]);

  expect((await folder.mcpward('baseline', '--accept', report.reviewId)).code).toBe(0);
  expect((await folder.mcpward('diff')).code).toBe(0);
});
