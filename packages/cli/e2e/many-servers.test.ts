import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, idsOf, withStatus } from './support';
import { serving, tool } from './tools';

const lock = 'mcpward.lock.json';

async function pinned() {
  const servers = {
    notes: scripted(serving(tool('notes'))),
    books: scripted(serving(tool('books'))),
  };
  const folder = new Folder({ servers });
  await folder.pin();
  return { ...servers, folder };
}

function entries(folder: Folder) {
  return (JSON.parse(folder.read(lock)) as { servers: Record<string, unknown> }).servers;
}

describe("one server's failure", () => {
  it("hides no other's results, and exit 2 wins over 1", async () => {
    const { notes, books, folder } = await pinned();
    notes.rewrite({ start: { exit: 1 } });
    books.rewrite(serving());
    const report = await folder.report('diff');
    expect(report.code).toBe(2);
    expect(withStatus(report, 'error')).toMatchObject([{ server: 'notes' }]);
    expect(withStatus(report, 'fail')).toMatchObject([{ server: 'books' }]);
    expect(report.stderr).toMatch(/\[\d\/2\] notes: could not be checked/);
  });

  it('costs it no lock entry, and holds up no other', async () => {
    const { notes, books, folder } = await pinned();
    const before = entries(folder);
    notes.rewrite({ start: { exit: 1 } });
    books.rewrite(serving(tool('books'), tool('films')));
    expect((await folder.mcpward('baseline')).code).toBe(2);
    expect(entries(folder).notes).toEqual(before.notes);
    expect(folder.read(lock)).toContain('films');
  });

  it('can be an unset variable, named with its line', async () => {
    const { notes, books, folder } = await pinned();
    folder.configure({ servers: { notes, books: { ...books, env: { KEY: '${BOOKS_KEY}' } } } });
    const report = await folder.report('diff');
    const [error] = withStatus(report, 'error');
    expect(error).toMatchObject({ id: 'config/input', server: 'books' });
    expect(error?.message).toContain('BOOKS_KEY');
    const lines = folder.read('mcpward.yaml').split('\n');
    expect(lines[(error?.location?.line ?? 0) - 1]).toContain('${BOOKS_KEY}');
    expect(withStatus(report, 'pass').map(({ server }) => server)).toContain('notes');
  });
});

describe('the config against the lockfile', () => {
  it('cannot check a server until it is pinned', async () => {
    const { notes, books, folder } = await pinned();
    folder.configure({ servers: { notes, books, films: scripted() } });
    const report = await folder.report('diff');
    expect(withStatus(report, 'error')).toMatchObject([{ id: 'drift/lock', server: 'films' }]);
    expect((await folder.mcpward('baseline')).code).toBe(0);
    expect((await folder.mcpward('diff')).code).toBe(0);
  });

  it('drops a server that left the config only after a review', async () => {
    const { notes, folder } = await pinned();
    folder.configure({ servers: { notes } });
    const report = await folder.report('diff');
    expect(idsOf(report, 'fail')).toEqual(['drift/feature_removed']);
    expect((await folder.mcpward('baseline')).code).toBe(1);
    await folder.mcpward('baseline', '--accept', report.reviewId ?? '');
    expect(Object.keys(entries(folder))).toEqual(['notes']);
  });
});

describe('selection', () => {
  it('starts and pins only the server that --server names', async () => {
    const { notes, books, folder } = await pinned();
    const [before, logged] = [entries(folder), notes.log()];
    notes.rewrite(serving());
    books.rewrite(serving(tool('books'), tool('films')));
    expect((await folder.mcpward('baseline', '--server', 'books')).code).toBe(0);
    expect(entries(folder).notes).toEqual(before.notes);
    expect(entries(folder).books).not.toEqual(before.books);
    expect(notes.log()).toEqual(logged);
  });

  it('checks each server in exactly one shard', async () => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    const folder = new Folder({ servers: Object.fromEntries(names.map((n) => [n, scripted()])) });
    await folder.pin();
    const shards = await Promise.all([1, 2, 3].map((i) => folder.report('diff', `--shard=${i}/3`)));
    expect(shards.map(({ code }) => code)).toEqual([0, 0, 0]);
    // Teams keep SARIF categories by shard, so the split may never change.
    expect(shards.map(({ servers }) => servers.map(({ id }) => id))).toEqual([
      ['b'],
      ['d'],
      ['a', 'c', 'e'],
    ]);
  });

  it('runs one server at a time with --concurrency 1', async () => {
    const { command, args } = scripted();
    const folder = new Folder();
    folder.write(
      'trace.mjs',
      `import { appendFileSync } from 'node:fs';
       appendFileSync('trace', '(');
       process.on('exit', () => appendFileSync('trace', ')'));
       process.on('SIGTERM', () => process.exit());`,
    );
    const server = { command, args: ['--import', './trace.mjs', ...args] };
    folder.configure({ servers: { a: server, b: server, c: server } });
    await folder.mcpward('scan', '--concurrency', '1');
    expect(folder.read('trace')).toBe('()()()');
  });

  it.each([
    [['--server', 'note'], 'Did you mean "notes"?'],
    [['--shard', '4/3'], 'i from 1 to n'],
    [['--concurrency', '0'], 'a whole number from 1'],
  ])('refuses %j', async (flags, message) => {
    const folder = new Folder({ servers: { notes: scripted() } });
    const { code, stderr } = await folder.mcpward('baseline', ...flags);
    expect(code).toBe(2);
    expect(stderr).toContain(message);
  });
});
