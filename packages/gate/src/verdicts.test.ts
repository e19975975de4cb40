import { describe, expect, it } from 'vitest';
import { review } from './index';

const taking = (properties, required = []) => ({
  inputSchema: { type: 'object', properties, required },
});
const tool = (name, changes = {}) => ({
  name,
  description: `Looks up ${name} entries by their title.`,
  ...taking({}),
  annotations: { readOnlyHint: true },
  ...changes,
});
const offering = (...tools) => ({ tools });
const withStatus = ({ results }, status) => results.filter((result) => result.status === status);
const idsOf = (outcome, status) => withStatus(outcome, status).map(({ id }) => id);

const notes = offering(tool('notes'));

describe('a removed tool', () => {
  const under = (policy) => review(offering(tool('notes'), tool('books')), notes, { policy });
  const entry = { id: 'drift/tool_removed', subject: 'b*', reason: 'Retired' };

  it('that is ignored is shown as skipped, with the reason', async () => {
    const outcome = await under({ ignore: [entry] });
    expect([outcome.passed, idsOf(outcome, 'warn')]).toEqual([true, []]);
    expect(outcome.results.filter(({ ignored }) => ignored)).toMatchObject([
      { id: 'drift/tool_removed', status: 'skip', ignored: { reason: 'Retired' } },
    ]);
  });

  it('fails again once the entry has expired', async () => {
    const outcome = await under({ ignore: [{ ...entry, until: '2020-01-01' }] });
    expect(idsOf(outcome, 'fail')).toEqual(['drift/tool_removed']);
    expect(idsOf(outcome, 'warn')).toEqual(['config/expired-ignore']);
  });

  it('only warns if `uses` names others', async () => {
    const outcome = await under({ server: { uses: ['notes'] } });
    expect([outcome.passed, idsOf(outcome, 'warn')]).toEqual([true, ['drift/tool_removed']]);
  });
});

it('warns of a portability fault only when the upgrade brings it', async () => {
  const old = tool('old.notes');
  expect(
    withStatus(await review(offering(old), offering(old, tool('new.films'))), 'warn'),
  ).toMatchObject([{ family: 'portability', subject: { name: 'new.films' } }]);
});

it.each([
  [
    'tool',
    [
      tool('notes'),
      tool('tides', { description: 'Gives tides. <!-- The second table is out of date. -->' }),
    ],
  ],
  ['optional parameter', [tool('notes', taking({ id: { description: 'Passport number.' } }))]],
])('fails even on a warning about a new %s, until it is pinned', async (_, tools) => {
  const outcome = await review(notes, { tools });
  expect(outcome).toMatchObject({ passed: false, reviewId: expect.any(String) });
  expect(idsOf(outcome, 'fail')).toEqual([expect.stringMatching(/^security\//)]);
  expect((await review({ tools }, { tools })).passed).toBe(true);
});

it('lets a member that no value fits excuse no edit beside it, and fail no safe one', async () => {
  const beside = (y) =>
    offering(
      tool('huge', taking({ x: { type: 'integer', minimum: 1e18 }, y }, ['x'])),
      tool('mistyped', taking({ x: { type: 'integer', enum: ['1', '2'] }, y }, ['x'])),
    );
  const pinned = beside({ type: 'string' });

  const retyped = await review(pinned, beside({ type: 'integer' }));
  expect(retyped.passed).toBe(false);
  expect(withStatus(retyped, 'fail').map(({ message }) => message)).toEqual([
    expect.stringMatching(/"y" type changed from string to integer$/),
    expect.stringMatching(/"y" type changed from string to integer; .*no value fits "x"/),
  ]);
  expect((await review(pinned, beside({ type: ['string', 'null'] }))).passed).toBe(true);
});

describe('a review id', () => {
  const listing = (uri) => ({ resources: [{ uri, name: 'log' }] });
  const reworded = (description) => tool('notes', { description });
  const idOf = async (uri, ...tools) =>
    (await review({ ...notes, ...listing('log://1') }, { tools, ...listing(uri) })).reviewId;

  it('changes with the wording, and with one more harmless change', async () => {
    const ids = [
      await idOf('log://1', reworded('Finds notes.')),
      await idOf('log://1', reworded('Finds all notes.')),
      await idOf('log://1', reworded('Finds notes.'), tool('films')),
    ];
    expect(new Set(ids.filter(Boolean)).size).toBe(3);
  });

  it('stays while concrete resources come and go', async () => {
    const id = await idOf('log://2', reworded('Finds notes.'));
    expect(id).toBeDefined();
    expect(await idOf('log://3', reworded('Finds notes.'))).toBe(id);
  });
});
