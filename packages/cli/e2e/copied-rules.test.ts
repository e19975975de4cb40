import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scripted } from '@mcpward/fixtures/servers';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';
import { poison, serving, tool } from './tools';

const packages = fileURLToPath(new URL('../..', import.meta.url));
const withRules = ['artifact', 'checks-compliance', 'checks-poisoning', 'suites'];
const bundling = { bundle: true, format: 'esm', platform: 'node', logLevel: 'silent' };

it.each(withRules)('no rule of %s reaches an internal entry', async (name) => {
  const folder = join(packages, name, 'src/rules');
  const { metafile } = await build({
    ...bundling,
    entryPoints: readdirSync(folder, { recursive: true })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .map((file) => join(folder, file)),
    packages: 'external',
    outdir: 'unused',
    write: false,
    metafile: true,
  });
  const imports = Object.entries(metafile.inputs).flatMap(([file, { imports }]) =>
    imports.map(({ path }) => `${file}: ${path}`),
  );
  expect(imports).toContainEqual(expect.stringMatching(/@mcpward\/model$/));
  expect(imports.filter((line) => /@mcpward\/.*\/internal/.test(line))).toEqual([]);
});

it('copies of built-in rules load as a plugin, and find what the originals find', async () => {
  const tools = [tool('notes', { description: poison }), tool('no spaces')];
  const folder = new Folder({
    server: scripted(serving(...tools)),
    plugins: ['./acme.mjs'],
  });
  cpSync(join(packages, 'checks-compliance/src'), folder.path('compliance'), { recursive: true });
  cpSync(join(packages, 'checks-poisoning/src'), folder.path('poisoning'), { recursive: true });
  folder.write(
    'acme.ts',
    `import { toolName } from './compliance/rules/schema/tool-name';
    import { unknownMethod } from './compliance/rules/compliance/unknown-method';
    import { injectionPattern } from './poisoning/rules/security/injection-pattern';
    const rules = [toolName, unknownMethod, injectionPattern];
    export default { name: 'acme', rules: rules.map((rule) => ({ ...rule, id: 'acme/' + rule.id })) };`,
  );
  await build({
    ...bundling,
    entryPoints: [folder.path('acme.ts')],
    outfile: folder.path('acme.mjs'),
    nodePaths: [join(packages, '../node_modules')],
    conditions: ['@mcpward/source'],
  });

  const report = await folder.report('run');
  const found = (id) =>
    report.results
      .filter((result) => result.id === id)
      .map(({ status, subject, message }) => ({ status, subject, message }));
  for (const id of [
    'schema/tool-name',
    'compliance/unknown-method',
    'security/injection-pattern',
  ]) {
    expect(found(`acme/${id}`)).toEqual(found(id));
  }
  expect(idsOf(report, 'fail')).toContain('acme/security/injection-pattern');
  expect(withStatus(report, 'error')).toEqual([]);
});
