import { scripted } from '@mcpward/fixtures/servers';
import { expect, test } from 'vitest';
import { Folder } from './support';
import { serving, tool } from './tools';

test('notes and the bump come from the live server, whatever the policy hides', async () => {
  const server = scripted(serving(tool('notes'), tool('tags')));
  const folder = new Folder({ server });
  await folder.pin();
  folder.configure({ server, rules: { 'drift/tool_removed': 'off' } });
  server.rewrite(serving(tool('notes'), { name: 'export', description: 'Saves all. Slow.' }));

  expect(await folder.report('changelog')).toMatchObject({ code: 0, bump: 'major' });
  expect((await folder.mcpward('changelog', '-r', 'markdown')).stdout).toBe(
    [
      'Version bump: **major**',
      '### Breaking changes',
      '- `tags`: tool removed',
      '### Additions',
      '- `export`: tool added. Saves all.\n',
    ].join('\n\n'),
  );
});

test('a server that cannot be compared gets no bump', async () => {
  const folder = new Folder({ server: scripted(serving(tool('notes'))) });
  await folder.pin();
  folder.configure({ server: { command: process.execPath, args: ['-e', ''] } });
  expect(await folder.mcpward('changelog', '--json')).toMatchObject({ code: 2, stdout: '' });
});
