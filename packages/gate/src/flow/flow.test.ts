import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { examine } from '../detect/examine';
import { decide } from '../policy/decide';
import { review } from '../review';
import { serverDependency } from '../server/dependency';

const offering = (...names) => ({
  tools: names.map((name) => ({ name, description: 'Does it.', inputSchema: { type: 'object' } })),
});
const flowsIn = ({ results }) => results.filter(({ family }) => family === 'flow');
const toolsOn = ({ paths: [path] }) => path.map(({ server, tool }) => `${server}/${tool}`);

async function scan(servers, policy = {}, peers = {}) {
  const dependencies = Object.entries(servers).map(([name, contract]) => ({
    ...serverDependency(name, { live: { contract } }),
    builtInRules: () => Promise.resolve([]),
  }));
  return flowsIn(decide(await examine(dependencies, { policy, peers }), { policy }));
}

const web = offering('web_search', 'get_news');
const files = offering('read_file', 'list_directory');
const mail = offering('send_email');

describe('a check in full', () => {
  test('warns once, with a path across the servers and the least to deny', async () => {
    const [found, ...others] = await scan({ web, files, mail });
    expect(others).toEqual([]);
    expect(found).toMatchObject({ id: 'flow/leak-path', status: 'warn', concern: 'flow' });
    expect(toolsOn(found)).toEqual(['web/web_search', 'files/read_file', 'mail/send_email']);
    expect(found.remedy).toContain('`deny: [send_email]` on mail');
  });

  test.each([
    { deny: ['send_*'] },
    { allow: ['other*'] },
    { labels: { send_email: [] } },
    { labels: { '*': ['outbound'], 'send_*': ['private'] } },
    { rules: { 'flow/leak-path': 'off' } },
  ])('is silent with %j on the sender', async (settings) => {
    expect(await scan({ web, files, mail }, { servers: { mail: settings } })).toEqual([]);
  });

  test('counts servers that are not examined, if one that is has a part', async () => {
    expect(await scan({ files }, {}, { web, mail })).toMatchObject([{ server: 'files' }]);
    expect(await scan({ sums: offering('add') }, {}, { web, files, mail })).toEqual([]);
  });

  test("counts a tool once among a server's pins", async () => {
    const [found] = await scan({ web, files, mail, 'mail (for editor)': mail });
    expect(found.flow.outbound).toMatchObject([{ server: 'mail', tool: 'send_email' }]);
  });

  test('keeps its words short for thousands of tools', async () => {
    const names = Array.from({ length: 3000 }, (_, index) => `t${index}`);
    const labels = { '*': ['untrusted', 'private', 'outbound'] };
    const [found] = await scan({ big: offering(...names) }, { servers: { big: { labels } } });
    expect(found.flow.outbound).toHaveLength(3000);
    expect(found.remedy).toContain('and 2900 more');
  });

  test('no path is shorter and no deny is smaller than a search of all finds', async () => {
    const roles = ['untrusted', 'private', 'outbound'];
    const subsets = (items) =>
      items.reduce((all, item) => all.flatMap((set) => [set, [...set, item]]), [[]]);
    const least = (sets) => Math.min(...sets.map(({ length }) => length));
    const property = fc.asyncProperty(
      fc.array(fc.subarray(roles), { maxLength: 7 }),
      async (each) => {
        const labels = Object.fromEntries(each.map((own, index) => [`t${index}`, own]));
        const names = Object.keys(labels);
        const leaks = (set) =>
          roles.every((role) => set.some((name) => labels[name].includes(role)));
        const check = (deny) =>
          scan({ one: offering(...names) }, { servers: { one: { labels, deny } } });
        const found = await check([]);
        expect(found).toHaveLength(leaks(names) ? 1 : 0);
        for (const one of found) {
          expect(new Set(toolsOn(one)).size).toBe(least(subsets(names).filter(leaks)));
          const deny = one.flow[one.flow.cut].map(({ tool }) => tool);
          const cuts = subsets(names).filter(
            (cut) => !leaks(names.filter((n) => !cut.includes(n))),
          );
          expect(deny).toHaveLength(least(cuts));
          expect(await check(deny)).toEqual([]);
        }
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

describe('an upgrade', () => {
  const upgraded = offering('read_file', 'list_directory', 'send_email');
  const upgrade = (policy = {}, peers = { web }) => review(files, upgraded, { peers, policy });

  test('that opens a path is a new power, and passes', async () => {
    const verdict = await upgrade();
    expect(verdict.passed).toBe(true);
    expect(flowsIn(verdict)).toMatchObject([{ status: 'warn', subject: { name: 'send_email' } }]);
  });

  test('that opens a second way out names that one', async () => {
    const [found] = flowsIn(await upgrade({}, { web, mail }));
    expect(toolsOn(found).at(-1)).toBe('default/send_email');
  });

  test('can open a path with a new parameter', async () => {
    const [first, second] = files.tools;
    const inputSchema = { type: 'object', properties: { url: { type: 'string' } } };
    const verdict = await review(files, { tools: [{ ...first, inputSchema }, second] });
    expect(toolsOn(flowsIn(verdict)[0])).toEqual(Array(3).fill('default/read_file'));
  });

  test('is silent if no path results, or if the server had that part', async () => {
    expect(flowsIn(await upgrade({}, {}))).toEqual([]);
    const peers = { web, mail };
    expect(flowsIn(await review(files, files, { peers }))).toEqual([]);
    expect(flowsIn(await review(offering('read_file'), files, { peers }))).toEqual([]);
  });

  test('fails if the rule is an error, and keeps its review id once the tool is denied', async () => {
    const rules = { 'flow/leak-path': 'error' };
    const [open, denied] = [
      await upgrade({ rules }),
      await upgrade({ rules, server: { deny: ['send_email'] } }),
    ];
    expect([open.passed, denied.passed]).toEqual([false, true]);
    expect(denied.reviewId).toBe(open.reviewId);
  });
});

test('a misspelt label is refused, and a misspelt tool is named', async () => {
  const check = (labels) => review(files, files, { policy: { server: { labels } } });
  await expect(check({ read_file: ['privat'] })).rejects.toThrow(
    'labels.read_file cannot be "privat"',
  );
  expect((await check({ read_fil: [] })).results).toContainEqual(
    expect.objectContaining({ id: 'config/unknown-tool' }),
  );
});
