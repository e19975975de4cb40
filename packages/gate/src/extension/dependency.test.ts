import { pinExtension } from '@mcpward/extensions';
import { defineRule } from '@mcpward/model';
import { expect, test } from 'vitest';
import { examine } from '../detect/examine';
import { decide } from '../policy/decide';
import { extensionDependency, savedExtension } from './dependency';

const token = `ghp_${'a1B2'.repeat(9)}`;

const quotesTodo = defineRule({
  id: 'own/todo',
  severity: 'error',
  summary: '',
  help: '',
  needs: 'extension',
  check({ extension, report }) {
    for (const { path, text = '' } of extension.files) {
      for (const [evidence] of text.matchAll(/TODO.*/g))
        report({ message: 'To do.', subject: { kind: 'file', name: path }, evidence });
    }
  },
});

const extensionWith = (texts) => ({
  folder: '/project',
  files: Object.entries<string>(texts).map(([path, text]) => ({
    path,
    kind: 'text' as const,
    text,
  })),
  leftOut: [],
});

async function dependencyOf(name, before, after) {
  const extension = extensionWith(after);
  const [pinned, live] = [await pinExtension(extensionWith(before)), await pinExtension(extension)];
  return {
    ...extensionDependency(name, { pinned, live, extension }),
    builtInRules: () => Promise.resolve([]),
  };
}

const verdictOn = async (...dependencies) =>
  decide(await examine(dependencies, { rules: [quotesTodo] }));

test('a change is found at its line, and only what the pin did not have is reported', async () => {
  const before = { 'a.md': `TODO: ${token}\nOne.\n`, 'b.md': 'TODO: old' };
  const { results } = await verdictOn(
    await dependencyOf('docs', before, {
      ...before,
      'a.md': `TODO: ${token}\nTwo.\nTODO: use ${token}`,
    }),
  );
  expect(results).toMatchObject([
    { id: 'drift/description_changed', status: 'fail', location: { line: 2 } },
    { id: 'own/todo', evidence: expect.stringMatching(/^TODO: use <secret:\w+>$/) },
  ]);
  expect(JSON.stringify(results)).not.toContain(token);
});

test('each extension has a review id, which names its content', async () => {
  const idsOf = async (text) => {
    const verdict = await verdictOn(
      await dependencyOf('a', { 'x.md': 'One' }, { 'x.md': text }),
      await dependencyOf('b', { 'x.md': 'One' }, { 'x.md': 'Two' }),
    );
    return verdict.reviews.map(({ id }) => id);
  };
  const [[a, b], [otherA, sameB]] = [await idsOf('Two'), await idsOf('Three')];
  expect(new Set([a, b, otherA]).size).toBe(3);
  expect(sameB).toBe(b);
});

test('between two lockfiles, a removal fails and an addition is shown whole', async () => {
  const pin = await pinExtension(extensionWith({ 'a.md': 'Be brief.' }));
  const { results } = await verdictOn(
    savedExtension('old', pin),
    savedExtension('new', undefined, pin),
  );
  expect(results).toMatchObject([
    { server: 'old', id: 'drift/feature_removed', status: 'fail' },
    { server: 'new', id: 'drift/feature_added', status: 'pass', newText: [{ text: 'Be brief.' }] },
  ]);
});
