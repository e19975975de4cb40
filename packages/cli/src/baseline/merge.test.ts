import { spawnSync } from 'node:child_process';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, it } from 'vitest';
import { Folder, idsOf } from '../../e2e/support';
import { serving, tool } from '../../e2e/tools';
import { baseline } from '../commands/baseline';
import { diff } from '../commands/diff';

const lock = 'mcpward.lock.json';

const notes = (first, last) =>
  serving(
    tool('add', { description: `Adds ${first}.`, annotations: {} }),
    tool('list'),
    tool('remove', { description: `Removes ${last}.`, annotations: {} }),
  );

/** Pins each state, has git merge the two later ones, and leaves the servers in the state `now`. */
async function merged({ base, ours, theirs, now }, ...style) {
  const folder = new Folder();
  const servers = {};
  const enter = (state) => {
    for (const [name, script] of Object.entries(state))
      (servers[name] ??= scripted()).rewrite(script);
    folder.configure({
      servers: Object.fromEntries(Object.keys(state).map((name) => [name, servers[name]])),
    });
  };
  for (const [name, state] of Object.entries({ base, ours, theirs })) {
    enter(state);
    await folder.pin();
    folder.write(name, folder.read(lock));
  }
  const args = ['merge-file', '--stdout', ...style, 'ours', 'base', 'theirs'];
  const { stdout: text } = spawnSync('git', args, { cwd: folder.root, encoding: 'utf8' });
  expect(text).toContain('<<<<<<<');
  folder.write(lock, text);
  enter(now);
  return { folder, cwd: folder.root, text };
}

const books = serving(tool('books'));
const states = {
  base: { books, notes: notes('one', 'one') },
  ours: {
    books: serving(tool('books', { description: 'Lends books.' })),
    notes: notes('two', 'one'),
  },
  theirs: { books, notes: notes('one', 'two') },
};

it.each([
  ['ours', []],
  ['theirs', ['--diff3']],
  ['ours', ['--zdiff3', '--marker-size=12']],
])('needs no review for a server that is as %s pinned it, with %j', async (side, style) => {
  const now = { ...states.ours, notes: states[side].notes };
  const { folder, cwd, text } = await merged({ ...states, now }, ...style);
  if (side === 'theirs') folder.write(lock, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  await expect(diff({ cwd })).rejects.toMatchObject({
    remedy: expect.stringContaining('mcpward baseline'),
  });
  expect((await baseline({ cwd })).summary).toMatchObject({ failed: 0, errors: 0 });
  expect(folder.read(lock)).toContain('Lends books.');
  expect(await diff({ cwd })).toMatchObject({
    reviewId: undefined,
    summary: { failed: 0, errors: 0 },
  });
});

it('keeps what each branch added, and drops what one removed', async () => {
  const named = (...names) => Object.fromEntries(names.map((name) => [name, serving(tool(name))]));
  const { folder, cwd } = await merged({
    base: named('a', 'b'),
    ours: named('a', 'c'),
    theirs: { ...named('a', 'd'), b: serving(tool('other')) },
    now: named('a', 'c', 'd'),
  });
  expect((await baseline({ cwd })).summary).toMatchObject({ failed: 0, errors: 0 });
  expect(Object.keys(JSON.parse(folder.read(lock)).servers)).toEqual(['a', 'c', 'd']);
});

const reworded = {
  base: { books, notes: notes('one', 'one') },
  ours: { books, notes: notes('two', 'one') },
  theirs: { books, notes: notes('three', 'one') },
};

it('compares with the nearer side', async () => {
  const { tools } = notes('three', 'one').contract;
  const { cwd } = await merged({
    ...reworded,
    now: { books, notes: serving(...tools, tool('count')) },
  });
  expect((await baseline({ cwd })).summary).toMatchObject({ failed: 0, errors: 0 });
});

it.each([
  ['like neither side', reworded, notes('four', 'one'), 'drift/description_changed'],
  ['like a mix that no branch pinned', states, notes('two', 'two'), 'drift/review'],
])('keeps the markers until a server that is %s is accepted', async (_, sides, live, id) => {
  const { folder, cwd, text } = await merged({ ...sides, now: { ...sides.ours, notes: live } });
  const report = await baseline({ cwd });
  expect(idsOf(report, 'fail')).toEqual([id]);
  expect(folder.read(lock)).toBe(text);
  const { summary } = await baseline({ cwd, accept: [report.reviewId] });
  expect(summary).toMatchObject({ failed: 0, errors: 0 });
  expect((await diff({ cwd })).summary).toMatchObject({ failed: 0, errors: 0 });
});

it('starts code that only their side has reviewed', async () => {
  const folder = new Folder({ server: { ...scripted(books), pin: ['code.js'] } });
  const cwd = folder.root;
  const lockFor = async (code) => {
    folder.write('code.js', code);
    await baseline({ cwd, lockfile: code });
    return folder.read(code);
  };
  folder.write(
    lock,
    `<<<<<<< a\n${await lockFor('ours')}=======\n${await lockFor('theirs')}>>>>>>> b\n`,
  );
  expect((await baseline({ cwd })).summary).toMatchObject({ failed: 0, errors: 0 });
  expect(folder.read(lock)).toBe(folder.read('theirs'));
});

it('does not choose for a server that it did not check', async () => {
  const { folder, cwd, text } = await merged({ ...reworded, now: reworded.ours });
  expect(idsOf(await baseline({ cwd, server: ['books'] }), 'error')).toEqual(['drift/lock']);
  expect(folder.read(lock)).toBe(text);
});

it.each([
  [
    'an edit outside the conflict',
    /"name": "books"/,
    '"name": "cooks"',
    'does not match its digest',
  ],
  ['a lost marker', /^=======\n/m, '', 'missing some of its markers'],
])('refuses %s', async (_, pattern, replacement, message) => {
  const { folder, cwd, text } = await merged({ ...reworded, now: reworded.ours });
  folder.write(lock, text.replace(pattern, replacement));
  await expect(baseline({ cwd })).rejects.toThrow(message);
});
