import { runRule } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { referenceOf } from '../launchers';
import { identityPlugin } from './rules';

async function outcomeOf(id, line, identity, more = {}) {
  const [command, ...args] = line.split(' ');
  const rule = identityPlugin.rules.find((each) => each.id === id);
  const { floating } = (await referenceOf({ command, args }, {}, '.')) ?? {};
  const launch = {
    floating: floating && { ...floating, pinned: floating.pinnedForm(identity.artifact ?? {}) },
  };
  const [{ kind, message }] = await runRule(rule, { identity, launch, ...more });
  return `${kind}: ${message}`;
}

const own = { name: 'mailer', version: '1.2.3' };
const npm = { kind: 'npm', ...own, digest: 'sha256:1', packages: [own] };
const image = { kind: 'image', name: 'box', version: '2' };
const pypi = { kind: 'pypi', name: 'time' };

test.each([
  ['npx -y mailer@latest', npm, /^fault: mailer@latest .* pin it as mailer@1\.2\.3\.$/],
  ['npx -y mailer', npm, /^fault: .* mailer@1\.2\.3\.$/],
  ['docker run box:2', { ...image, digest: 'sha256:1' }, /^fault: .* box:2@sha256:1\.$/],
  ['uvx time', pypi, /^fault: .* time@VERSION\.$/],
  ['npx -y mailer@1.2.3', npm, /^pass/],
  ['docker run box@sha256:1', image, /^pass/],
  ['docker run box:2', { ...image, imageId: 'sha256:1' }, /^skip: .*built locally/],
  ['go run example.com/srv@latest', undefined, /^fault: .* example.com\/srv@VERSION\.$/],
  ['node server.js', undefined, /^skip/],
])('identity/floating-reference on %s', async (line, artifact, expected) => {
  expect(await outcomeOf('identity/floating-reference', line, { artifact })).toMatch(expected);
});

test.each([
  [{ artifact: pypi }, /^fault: The version of time is unknown/],
  [{ artifact: image }, /^fault: The digest of box is unknown/],
  [{ artifact: { ...npm, digest: undefined } }, /^fault: The digest of mailer is unknown/],
  [{}, /^skip: Which code runs is unknown/],
  [{ artifact: npm }, /^pass/],
  [{ artifact: { ...pypi, version: '1' } }, /^pass/],
  [{ files: [{ path: 'server', digest: 'sha256:1' }] }, /^pass/],
  [{ endpoint: 'https://example.com' }, /^skip: .*its endpoint is pinned/],
  [{ endpoint: '${MCP_URL}' }, /^skip: .*new value of MCP_URL would go unseen/],
  [{ endpoint: 'https://${HOST:-a.example}/${TEAM}' }, /^skip: .*of HOST and TEAM would/],
  [{ endpoint: '${MCP_URL}', artifact: npm }, /^skip: .*new value of MCP_URL/],
])('identity/unknown on %j', async (identity, expected) => {
  expect(await outcomeOf('identity/unknown', 'any', identity)).toMatch(expected);
});

test('identity/store names what had changed', async () => {
  const launch = { restored: { files: ['a.js'], keptIn: 'old' } };
  expect(await outcomeOf('identity/store', 'any', {}, { launch })).toMatch(/^fault: .* in a\.js/);
  expect(await outcomeOf('identity/store', 'any', {})).toMatch(/^pass/);
});

test("identity/reach shows a new server's own reach, and of a dependency only its install scripts", async () => {
  const reach = ['env A', 'env B', 'install node build.js'];
  const outcomeWith = (each, more) =>
    outcomeOf('identity/reach', 'any', { artifact: { ...npm, packages: [each] } }, more);
  expect(await outcomeWith({ ...own, reach })).toMatch(
    /^fault: mailer@1.2.3 runs at .*\(A and B\)/,
  );
  expect(await outcomeWith({ name: 'dep', version: '1', reach })).toBe(
    'fault: dep@1 runs at install (node build.js).',
  );
  expect(await outcomeWith({ ...own, reach }, { pinned: { contract: {} } })).toMatch(/^pass/);
});
