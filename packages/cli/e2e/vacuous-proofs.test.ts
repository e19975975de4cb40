import { describe, expect, it } from 'vitest';
import { Folder, withStatus } from './support';
import { tool } from './tools';

const mistyped = { type: 'integer', enum: ['1', '2'] };

/** A contract with a tool for each of these, which requires it as `x`. */
function requiring(members: Record<string, unknown>): object {
  const tools = Object.entries(members).map(([name, x]) =>
    tool(name, { inputSchema: { type: 'object', properties: { x }, required: ['x'] } }),
  );
  return { tools };
}

describe('a member that no value fits', () => {
  const members = { huge: { type: 'integer', minimum: 1e18 }, mistyped };

  it('gets a warning from scan', async () => {
    const folder = new Folder();
    folder.write('tools.json', requiring(members));
    const report = await folder.report('scan', 'tools.json');
    expect(
      withStatus(report, 'warn').filter(({ id }) => id === 'schema/satisfiable'),
    ).toMatchObject([{ subject: { name: 'mistyped' }, pointer: '/inputSchema/properties/x' }]);
  });
});

it('a bound counts to its last digit', async () => {
  const folder = new Folder();
  const text = JSON.stringify(requiring({ ids: { type: 'integer', maximum: 0 } }));
  folder.write('wide.json', text.replace(':0', ':9223372036854775807'));
  folder.write('narrow.json', text.replace(':0', ':9223372036854775806'));

  const { code, stdout } = await folder.mcpward('diff', 'wide.json', 'narrow.json');
  expect(code).toBe(1);
  expect(stdout).toContain('{"x":9223372036854775807}');
  expect((await folder.mcpward('diff', 'narrow.json', 'wide.json')).code).toBe(0);
});
