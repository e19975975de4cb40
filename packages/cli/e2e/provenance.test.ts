import { mailerFiles } from '@mcpward/fixtures/packages';
import { startRegistry } from '@mcpward/fixtures/registry';
import { createSigstore } from '@mcpward/fixtures/sigstore';
import { expect, test } from 'vitest';
import { Folder, idsOf } from './support';

test('the builder is pinned, and a release that lacks its attestation is not started', async () => {
  const [registry, sigstore] = [await startRegistry(), createSigstore()];
  const folder = new Folder({ server: { command: 'npx', args: ['-y', '@acme/mailer'] } });
  folder.env = {
    PATH: process.env.PATH,
    ...registry.env,
    MCPWARD_SIGSTORE_ROOT: sigstore.rootFile,
  };
  sigstore.publish(registry, mailerFiles('1.0.0'));
  expect((await folder.mcpward('baseline')).code).toBe(0);
  const { artifact } = JSON.parse(folder.read('mcpward.lock.json')).servers.default.identity;
  expect(artifact.provenance).toEqual({
    repository: 'https://forge.example/acme/mailer',
    workflow: 'ci/release.yml',
    version: '1.0.0',
  });

  const code = `(await import('node:fs')).writeFileSync('started', '');`;
  registry.publish(mailerFiles('1.0.1', { code }));
  expect(idsOf(await folder.report('diff'), 'fail')).toContain('drift/provenance_changed');
  expect(folder.has('started')).toBe(false);
});

test('a server.json is scanned only if its package claims its name', async () => {
  const registry = await startRegistry();
  registry.publish(mailerFiles('1.0.0', { manifest: { mcpName: 'com.acme/mailer' } }));
  const folder = new Folder('import: [server.json]');
  folder.env = { PATH: process.env.PATH, ...registry.env };
  const packages = [{ registryType: 'npm', identifier: '@acme/mailer', version: '1.0.0' }];
  folder.write('server.json', { name: 'com.acme/mailer', packages });
  const scanned = await folder.mcpward('scan', 'server.json', '--launch');
  expect(scanned).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('npx -y @acme/mailer@1.0.0'),
  });

  folder.write('server.json', { name: 'com.other/mailer', packages });
  const refused = await folder.mcpward('baseline');
  expect(refused.code).toBe(2);
  expect(refused.stdout).toContain('"mcpName" com.acme/mailer');
  expect(folder.has('mcpward.lock.json')).toBe(false);
});
