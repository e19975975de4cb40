import { join } from 'node:path';
import { folderWith, mailerFiles } from '@mcpward/fixtures/packages';
import { startRegistry } from '@mcpward/fixtures/registry';
import { createSigstore } from '@mcpward/fixtures/sigstore';
import { runRule } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { provenance as rule } from '../rules/provenance';
import { checkProvenance } from './provenance';

const name = '@acme/mailer';
const builder = { repository: 'https://forge.example/acme/mailer', workflow: 'ci/release.yml' };
const pathOf = (version) => `/-/npm/v1/attestations/${name}@${version}`;

/** Answers from the registry's records, as npm would. The binary's tests ask the real npm. */
async function setUp() {
  const [registry, sigstore] = [await startRegistry(), createSigstore()];
  const releases = () => registry.routes.get(`/${name}`).versions;
  const asked = [];
  const answer = ([verb, what, key]) => {
    asked.push(verb);
    if (verb === 'config') return key === 'registry' ? `${registry.url}\n` : 'undefined\n';
    const range = what.slice(name.length + 1);
    const matching = range.startsWith('>') ? Object.values(releases()) : [releases()[range]];
    return matching.map(({ dist }) => dist.attestations?.url ?? '').join('\n');
  };
  const npm = (args) => Promise.resolve(answer(args));
  const check = (version, pinned, source = {}) => {
    const packages = [{ name, version, integrity: releases()[version].dist.integrity }];
    const getJson = (url) => Promise.resolve(registry.routes.get(decodeURIComponent(url.pathname)));
    return checkProvenance(
      { artifact: { kind: 'npm', name, version, packages }, npm },
      { pinned, attestations: { getJson, trustedRoot: sigstore.rootFile, ...source } },
    );
  };
  const attest = (version, attested) => sigstore.publish(registry, mailerFiles(version), attested);
  attest('1.0.0');
  const { artifact: pinned } = await check('1.0.0');
  return { registry, releases, asked, check, attest, pinned };
}

const outcomeOf = async ({ artifact, attestation }) => {
  const [{ kind, message }] = await runRule(rule, {
    identity: { artifact },
    launch: { attestation },
  });
  return `${kind}: ${message}`;
};

test('a verified attestation gives the repository and the workflow, without the tag', async () => {
  const { pinned, check, attest } = await setUp();
  expect(pinned.provenance).toEqual({ ...builder, version: '1.0.0' });
  attest('1.0.1');
  const next = await check('1.0.1', pinned);
  expect(next.artifact.provenance).toEqual({ ...builder, version: '1.0.1' });
  expect(await outcomeOf(next)).toMatch(/^pass/);
});

test('the pinned bytes keep their builder, and nobody is asked', async () => {
  const { pinned, check, asked } = await setUp();
  asked.length = 0;
  expect(await check('1.0.0', pinned)).toEqual({ artifact: pinned });
  expect(asked).toEqual([]);
});

test('a release with no attestation, beside one that has, has no builder', async () => {
  const { registry, pinned, check } = await setUp();
  registry.publish(mailerFiles('1.0.1'));
  expect((await check('1.0.1', pinned)).artifact.provenance).toBeUndefined();
});

test.each([
  [
    'says nothing of attestations',
    ({ releases }) => Object.values(releases()).forEach(({ dist }) => delete dist.attestations),
  ],
  ['does not serve them', ({ registry }) => registry.routes.delete(pathOf('1.0.1'))],
])('behind a mirror that %s, the pinned builder stays', async (_, strip) => {
  const world = await setUp();
  world.attest('1.0.1');
  strip(world);
  const result = await world.check('1.0.1', world.pinned);
  expect(result.artifact.provenance).toEqual(world.pinned.provenance);
  expect(await outcomeOf(result)).toMatch(/^skip: Who built it is unknown/);
});

test('a registry that fails is an error only where a builder is pinned', async () => {
  const { pinned, check, attest } = await setUp();
  attest('1.0.1');
  const source = { getJson: () => Promise.reject(new Error('no answer')) };
  await expect(check('1.0.1', pinned, source)).rejects.toThrow('could not be checked: no answer');
  expect((await check('1.0.1', undefined, source)).attestation).toEqual({ state: 'unknown' });
});

test.each([
  [
    'is of another Sigstore',
    'certificate',
    ({ registry }) => createSigstore().publish(registry, mailerFiles('1.0.1')),
  ],
  [
    'is of another release',
    'another archive',
    ({ registry }) => registry.routes.set(pathOf('1.0.1'), registry.routes.get(pathOf('1.0.0'))),
  ],
  [
    'is of other bytes',
    'another archive',
    ({ releases }) => (releases()['1.0.1'].dist.integrity = 'sha512-AAAA'),
  ],
  [
    'states something else',
    'no statement of provenance',
    ({ attest }) => attest('1.0.1', { statement: { predicateType: 'other' } }),
  ],
  [
    'was edited',
    'mismatch',
    ({ registry }) =>
      (registry.routes.get(pathOf('1.0.1')).attestations[0].bundle.dsseEnvelope.payload =
        btoa('{}')),
  ],
  [
    'is no bundle',
    'invalid bundle',
    ({ registry }) => (registry.routes.get(pathOf('1.0.1')).attestations[0].bundle = 'x'),
  ],
])('identity/provenance warns of an attestation that %s', async (_, reason, spoil) => {
  const world = await setUp();
  world.attest('1.0.1');
  spoil(world);
  const result = await world.check('1.0.1', world.pinned);
  expect(result.artifact.provenance).toBeUndefined();
  expect(await outcomeOf(result)).toMatch(new RegExp(`^fault: .* is not valid: .*${reason}`));
});

test("by default only Sigstore's public root is trusted, and a bad root is an error", async () => {
  const { check } = await setUp();
  expect((await check('1.0.0', undefined, { trustedRoot: undefined })).attestation.state).toBe(
    'invalid',
  );
  const trustedRoot = join(folderWith({ 'root.json': '{}' }), 'root.json');
  await expect(check('1.0.0', undefined, { trustedRoot })).rejects.toThrow('is not a trusted root');
});
