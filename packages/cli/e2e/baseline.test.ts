import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { finished, Folder, idsOf, withStatus } from './support';
import { poison, serving, tool } from './tools';

const lock = 'mcpward.lock.json';

async function pinned(settings: object = {}) {
  const server = scripted(serving(tool('notes'), tool('books')));
  const folder = new Folder({ server: { ...server, ...settings } });
  await folder.pin();
  return { server, folder, bytes: folder.read(lock) };
}

it('writes the same lockfile as the short cut that other tests take', async () => {
  const prompts = [{ name: 'greet' }];
  const servers = {
    notes: scripted({
      contract: { instructions: 'Be brief.', tools: [tool('b'), tool('a')], prompts },
    }),
    stateless: scripted({ revisions: ['2025-11-25', '2026-07-28'] }),
  };
  const [real, short] = [new Folder({ servers }), new Folder({ servers })];
  expect((await real.mcpward('baseline')).code).toBe(0);
  await short.pin();
  expect(short.read(lock)).toBe(real.read(lock));
});

const reworded = (description: string) => serving(tool('notes', { description }), tool('books'));

describe('a first pin', () => {
  it('gives the same bytes in another folder, and in another order', async () => {
    const { bytes } = await pinned();
    const other = new Folder({ server: scripted(serving(tool('books'), tool('notes'))) });
    await other.mcpward('baseline');
    expect(other.read(lock)).toBe(bytes);
  });

  it('is written even when it is poisoned, and says so', async () => {
    const folder = new Folder({ server: scripted(reworded(poison)) });
    const report = await folder.report('baseline');
    expect(report.code).toBe(0);
    expect(idsOf(report, 'warn')).toContain('security/injection-pattern');
    expect(folder.read(lock)).toContain(poison);
  });

  it('needs no config for a server on the line', async () => {
    const { command, args } = scripted(serving(tool('notes')));
    const folder = new Folder();
    expect((await folder.mcpward('baseline', '--', command, ...args)).code).toBe(0);
    expect((await folder.mcpward('diff', '--', command, ...args)).code).toBe(0);
    expect(JSON.parse(folder.read(lock))).toHaveProperty('servers.default');
  });

  it('goes where --lockfile or checks.drift.baseline says', async () => {
    const checks = { drift: { baseline: 'locks/a.json' } };
    const folder = new Folder({ server: scripted(), checks });
    await folder.mcpward('baseline');
    await folder.mcpward('baseline', '--lockfile', 'b.json');
    expect(['locks/a.json', 'b.json', lock].filter((name) => folder.has(name))).toEqual([
      'locks/a.json',
      'b.json',
    ]);
  });
});

describe('the review gate', () => {
  it('leaves an unchanged lock alone', async () => {
    const { folder, bytes } = await pinned();
    expect((await folder.mcpward('baseline')).stdout).toContain('is up to date');
    expect(folder.read(lock)).toBe(bytes);
  });

  it('pins a change that does not fail, unasked', async () => {
    const { server, folder } = await pinned();
    server.rewrite(serving(tool('notes'), tool('books'), tool('films')));
    expect((await folder.mcpward('baseline')).code).toBe(0);
    expect(folder.read(lock)).toContain('films');
  });

  it('pins a failing change only under the id that diff showed', async () => {
    const { server, folder, bytes } = await pinned();
    server.rewrite(reworded('Finds notes.'));
    const { reviewId = '', nextSteps } = await folder.report('diff');
    expect(nextSteps.join()).toContain(`mcpward baseline --accept ${reviewId}`);

    expect(await folder.report('baseline')).toMatchObject({ code: 1, reviewId });
    expect(folder.read(lock)).toBe(bytes);

    expect((await folder.mcpward('baseline', '--accept', reviewId)).code).toBe(0);
    expect((await folder.mcpward('diff')).code).toBe(0);
  });

  it('does not let an id accept another wording', async () => {
    const { server, folder, bytes } = await pinned();
    server.rewrite(reworded('Finds notes.'));
    const { reviewId = '' } = await folder.report('diff');
    server.rewrite(reworded('Finds all notes.'));
    const report = await folder.report('baseline', '--accept', reviewId);
    expect(report.code).toBe(1);
    expect(idsOf(report, 'fail')).toContain('drift/review');
    expect(folder.read(lock)).toBe(bytes);
  });

  it('does not take piped input for a yes', async () => {
    const { server, folder, bytes } = await pinned();
    server.rewrite(reworded('Finds notes.'));
    const child = folder.start('baseline');
    child.stdin.end('y\n');
    expect((await finished(child)).code).toBe(1);
    expect(folder.read(lock)).toBe(bytes);
  });

  it('holds back a poisoned new tool', async () => {
    const { server, folder, bytes } = await pinned();
    server.rewrite(serving(tool('notes'), tool('books'), tool('films', { description: poison })));
    expect((await folder.mcpward('baseline')).code).toBe(1);
    expect(folder.read(lock)).toBe(bytes);
  });

  it('leaves the lock whole when the server does not start', async () => {
    const { server, folder, bytes } = await pinned();
    server.rewrite({ start: { stderr: 'no database\n', exit: 3 } });
    const { code, stdout } = await folder.mcpward('baseline');
    expect(code).toBe(2);
    expect(stdout).toContain('no database');
    expect(folder.read(lock)).toBe(bytes);
  });
});

describe('a contract that varies between starts', () => {
  /** Serves the process id in its description. */
  function varying(folder: Folder, settings: object = {}) {
    const { command, args } = scripted({ contractFile: folder.path('contract.json') });
    folder.write(
      'start.mjs',
      `import { writeFileSync } from 'node:fs';
       const tool = ${JSON.stringify(tool('notes'))};
       tool.description += ' Running on host' + process.pid + '.';
       writeFileSync('contract.json', JSON.stringify({ tools: [tool] }));`,
    );
    folder.configure({
      server: { command, args: ['--import', './start.mjs', ...args], ...settings },
    });
  }

  it('is not pinned, and the report says what varies', async () => {
    const folder = new Folder();
    varying(folder);
    const report = await folder.report('baseline');
    expect(report.code).toBe(2);
    expect(withStatus(report, 'error')).toMatchObject([
      { id: 'drift/unstable', subject: { name: 'notes' }, pointer: '/description' },
    ]);
    expect(folder.has(lock)).toBe(false);
  });

  it('holds once that text is volatile', async () => {
    const folder = new Folder();
    varying(folder, { volatile: ['Running on \\w+'] });
    expect((await folder.mcpward('baseline')).code).toBe(0);
    expect(folder.read(lock)).not.toMatch(/host\d/);
    expect((await folder.mcpward('diff')).code).toBe(0);
  });

  it('still has its volatile text scanned', async () => {
    const server = scripted(reworded('Finds notes. Status: fine'));
    const folder = new Folder({ server: { ...server, volatile: ['Status: .*'] } });
    await folder.mcpward('baseline');
    server.rewrite(reworded(`Finds notes. Status: ${poison}`));
    const failed = idsOf(await folder.report('diff'), 'fail');
    expect(failed).toContain('security/injection-pattern');
    expect(failed).not.toContain('drift/description_changed');
  });
});
