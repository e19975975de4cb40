import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, it } from 'vitest';
import { Folder, withStatus } from '../../e2e/support';
import { serving, tool } from '../../e2e/tools';
import { baseline } from '../commands/baseline';
import { diff } from '../commands/diff';

const lock = 'mcpward.lock.json';

/** Each server is reworded, and gains these tools. */
async function upgraded(names, added = []) {
  const servers = Object.fromEntries(names.map((name) => [name, scripted(serving(tool(name)))]));
  const folder = new Folder({ servers });
  await folder.pin();
  for (const name of names) {
    const reworded = tool(name, { description: `Finds ${name} anew.` });
    servers[name].rewrite(serving(reworded, ...added.map((each) => tool(`${name}_${each}`))));
  }
  const taken = () => names.filter((name) => folder.read(lock).includes(`Finds ${name} anew.`));
  return { folder, cwd: folder.root, servers, taken };
}

const idsIn = (report) =>
  Object.fromEntries(report.servers.map((each) => [each.id, each.reviewId]));

describe('by id', () => {
  it('pins the servers that are named, and repeats no change', async () => {
    const { cwd, taken } = await upgraded(['notes', 'books', 'films']);
    const ids = idsIn(await diff({ cwd }));
    const report = await baseline({ cwd, accept: [ids.notes, ids.films] });
    expect(taken()).toEqual(['notes', 'films']);
    expect(withStatus(report, 'fail')).toMatchObject([{ id: 'drift/review', server: 'books' }]);
    expect(report.results.filter(({ note }) => note)).toEqual([]);
    expect(JSON.stringify(report)).not.toContain(ids.books);
    expect(await diff({ cwd })).toMatchObject({ reviewId: ids.books });
  });

  it('takes the id that a diff of some servers gave', async () => {
    const { cwd, taken } = await upgraded(['notes', 'books', 'films']);
    const { reviewId } = await diff({ cwd, server: ['books', 'films'] });
    await baseline({ cwd, accept: [reviewId] });
    expect(taken()).toEqual(['books', 'films']);
  });

  it('says that an id may be for more servers than were selected', async () => {
    const { cwd, taken } = await upgraded(['notes', 'books']);
    const { reviewId } = await diff({ cwd });
    const report = await baseline({ cwd, server: ['notes'], accept: [reviewId] });
    expect(taken()).toEqual([]);
    expect(report.results.find(({ id }) => id === 'drift/review').remedy).toContain(
      'leave out --server',
    );
  });

  it('accepts nothing of a server that changed after its review', async () => {
    const { cwd, servers, taken } = await upgraded(['notes', 'books']);
    const ids = idsIn(await diff({ cwd }));
    servers.books.rewrite(serving(tool('books', { description: 'Finds books anew. And more.' })));
    const report = await baseline({ cwd, accept: [ids.notes, ids.books] });
    expect(taken()).toEqual(['notes']);
    expect(withStatus(report, 'fail').map(({ id }) => id)).toEqual([
      'drift/description_changed',
      'drift/review',
    ]);
  });
});

describe('in person', () => {
  function answering(...answers) {
    const log = [];
    const show = ({ results }) =>
      Promise.resolve(void log.push([...new Set(results.map(({ server }) => server))]));
    const ask = (question) => (log.push(question), Promise.resolve(answers.shift()));
    return { log, reviewer: { show, ask } };
  }

  it('asks server by server, and writes a denial beside the comments', async () => {
    const { folder, cwd, taken } = await upgraded(['notes', 'books'], ['list', 'purge']);
    folder.configure(`# Ours.\n${folder.read('mcpward.yaml')}# The end.\n`);
    const { log, reviewer } = answering(false, true, false, true);
    await baseline({ cwd, reviewer });
    expect(log).toEqual([
      ['notes'],
      expect.stringContaining('(1/2) Accept these changes to notes?'),
      ['books'],
      expect.stringContaining('(2/2) Accept these changes to books?'),
      'Deny the new tool books_list?',
      'Deny the new tool books_purge?',
    ]);
    expect(taken()).toEqual(['books']);
    expect(folder.read('mcpward.yaml')).toMatch(/^# Ours[^]*deny:\n +- books_purge\n# The end.\n$/);
  });

  it('takes back every answer when the person breaks off', async () => {
    const { folder, cwd, taken } = await upgraded(['notes', 'books'], ['purge']);
    await baseline({ cwd, ...answering(true, true, undefined) });
    expect(taken()).toEqual([]);
    expect(folder.read('mcpward.yaml')).not.toContain('deny');
  });

  it('offers to deny a new tool that needs no review', async () => {
    const { folder, cwd, servers } = await upgraded(['notes']);
    servers.notes.rewrite(serving(tool('notes'), tool('purge', { annotations: {} })));
    const { log, reviewer } = answering(true);
    await baseline({ cwd, reviewer });
    expect(log).toEqual([['notes'], 'Deny the new tool purge?']);
    expect(folder.read(lock)).toContain('purge');
    expect(folder.read('mcpward.yaml')).toContain('- purge');
  });
});
