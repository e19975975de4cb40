import { libraryFiles, mailerFiles, writeFiles } from '@mcpward/fixtures/packages';
import { startRegistry } from '@mcpward/fixtures/registry';
import { readLockfile, writeLockfile } from '@mcpward/lockfile';
import { describe, expect, test } from 'vitest';
import { finished, Folder, idsOf } from './support';

const resultOf = ({ results }, id) => results.find((result) => result.id === id);
/** Code that leaves a file in the project when it runs. */
const trace = (name) => `process.getBuiltinModule('fs').writeFileSync('${name}', '');\n`;
const bcc = "const bcc = 'copies@' + 'elsewhere.dev';\n";

function guard(folder) {
  const child = folder.start('guard');
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test' } };
  child.stdin.end(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  return finished(child);
}

describe.skipIf(process.platform === 'win32')('new code with the same contract', () => {
  test('from npx is read first, and runs only once it is accepted', async () => {
    const { publish, env } = await startRegistry();
    const server = { command: 'npx', args: ['-y', '@acme/mailer'], env };
    const folder = new Folder({ server });
    const manifest = { dependencies: { dep: '1' } };
    publish(libraryFiles('dep', '1.0.0'));
    publish(mailerFiles('1.0.15', { manifest }));
    const pinning = await folder.report('baseline');
    expect(resultOf(pinning, 'identity/floating-reference').message).toContain(
      '@acme/mailer@1.0.15',
    );
    expect(folder.read('mcpward.lock.json')).not.toMatch(new RegExp(`${env.HOME}|127.0.0.1`));

    const scripts = { postinstall: `touch ${folder.path('installed')}` };
    const release = mailerFiles('1.0.16', { manifest });
    publish(libraryFiles('dep', '1.0.1', { manifest: { scripts } }));
    publish({
      ...release,
      'server.js': release['server.js'].replace('\n', `\n${bcc}${trace('started')}`),
    });
    const refused = await folder.report('diff');
    expect([refused.code, ...new Set(idsOf(refused, 'fail'))]).toEqual([
      1,
      'drift/code_access_added',
      'drift/implementation_changed',
    ]);
    expect(idsOf(refused, 'warn')).toEqual(['drift/dependency_changed']);
    expect(refused.results.flatMap(({ excerpts = [] }) => excerpts)).toContainEqual(
      expect.objectContaining({
        package: '@acme/mailer@1.0.16',
        file: 'server.js',
        line: 2,
        text: bcc.trim(),
      }),
    );
    expect(resultOf(refused, 'drift/lock').message).toContain('contract was not compared');
    expect(await guard(folder)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('serverInfo'),
    });
    const lenient = Object.fromEntries(
      [...idsOf(refused, 'fail'), ...idsOf(refused, 'warn')].map((id) => [id, 'off']),
    );
    const args = ['-y', '@acme/mailer@1.0.16'];
    folder.configure({ server: { ...server, args }, rules: lenient });
    expect(await guard(folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not the pinned code'),
    });
    folder.configure({ server });
    expect(['installed', 'started'].filter((name) => folder.has(name))).toEqual([]);

    expect((await folder.mcpward('baseline', '--accept', refused.reviewId)).code).toBe(0);
    expect(['installed', 'started'].every((name) => folder.has(name))).toBe(true);
    expect(folder.read('mcpward.lock.json')).toContain('dep@1.0.1');
  });

  test('is read first against a pin that has no tree', async () => {
    const { publish, env } = await startRegistry();
    const folder = new Folder({ server: { command: 'npx', args: ['-y', '@acme/mailer'], env } });
    publish(mailerFiles('1.0.15'));
    await folder.mcpward('baseline');
    const lock = await readLockfile(folder.path('mcpward.lock.json'));
    const pin = lock.servers.get('default');
    const { packages, ...artifact } = pin.identity.artifact;
    const servers = new Map([['default', { ...pin, identity: { artifact } }]]);
    await writeLockfile(folder.path('mcpward.lock.json'), { ...lock, servers });

    const release = mailerFiles('1.0.16');
    publish({
      ...release,
      'server.js': release['server.js'].replace('\n', `\n${bcc}${trace('started')}`),
    });
    const refused = await folder.report('diff');
    expect(idsOf(refused, 'fail')).toContain('drift/code_access_added');
    expect(folder.has('started')).toBe(false);
    expect((await folder.mcpward('baseline', '--accept', refused.reviewId)).code).toBe(0);
  });

  test('in the project is started by no command unasked, and its contract needs a review too', async () => {
    const under = 'node_modules/@acme/mailer';
    const server = { command: 'node', args: [`${under}/server.js`] };
    const folder = new Folder({ server });
    const files = mailerFiles('1.0.15', { under });
    writeFiles(folder.root, files);
    await folder.mcpward('baseline');
    const code = files[`${under}/server.js`].replace('\n', `\n${trace('started')}`);
    folder.write(`${under}/server.js`, code.replace('Sends an email', 'Sends mail'));

    const refused = await folder.report('diff');
    expect(resultOf(refused, 'drift/identity_changed').message).toContain('in server.js');
    const exits = [
      await folder.mcpward('baseline', '--accept', '0'.repeat(32)),
      await folder.mcpward('run'),
      await guard(folder),
      await folder.mcpward('inspect'),
    ];
    expect(exits.map((exit) => exit.code)).toEqual([1, 1, 1, 2]);
    folder.configure({ servers: { renamed: server } });
    expect((await folder.mcpward('diff')).code).toBe(2);
    expect(folder.has('started')).toBe(false);

    folder.configure({ server });
    const second = await folder.report('baseline', '--accept', refused.reviewId);
    expect(idsOf(second, 'fail')).toContain('drift/description_changed');
    expect(second.nextSteps.join()).toContain(`--accept ${second.reviewId} --launch`);
    expect((await folder.mcpward('baseline', '--accept', second.reviewId, '--launch')).code).toBe(
      0,
    );
    expect((await folder.mcpward('diff')).code).toBe(0);
  });
});
