import { viewUri, withApp, withSkills } from '@mcpward/fixtures/served';
import { scripted } from '@mcpward/fixtures/servers';
import { expect, onTestFinished, test } from 'vitest';
import { captureContract, connect } from '../connect';

const main = 'skill://refunds/SKILL.md';
const urisOf = (list) => list.map(({ uri }) => uri);
const asked = (server, wanted) => server.requests().filter(({ method }) => method === wanted);

test('a server with neither extension is asked nothing more', async () => {
  const server = scripted({ contract: { tools: [{ name: 'a' }], resources: [{ uri: main }] } });
  expect(await captureContract(server)).not.toHaveProperty('skills');
  expect([...asked(server, 'skills/list'), ...asked(server, 'resources/read')]).toEqual([]);
});

test('digests that hold are dropped, and a file is read again only once its digest changes', async () => {
  const files = { 'a.md': new TextEncoder().encode('é'), 'b.png': Uint8Array.of(0) };
  const server = scripted({ contract: withSkills({ files }, { name: 'other' }), pageSize: 1 });
  const connection = await connect(server);
  onTestFinished(() => connection.close());
  const { skills, skillFiles } = await connection.capture();
  expect(skills.flatMap(({ resources }) => resources.flatMap(Object.keys))).toEqual(
    Array(4).fill('uri'),
  );
  expect(skillFiles.slice(2)).toEqual([
    { uri: 'skill://refunds/a.md', text: 'é' },
    { uri: 'skill://refunds/b.png', blob: 'AA==' },
  ]);

  server.rewrite({ contract: withSkills({ files, body: 'Later.' }, { name: 'other' }) });
  expect((await connection.capture()).skillFiles[1].text).toContain('Later.');
  expect(asked(server, 'resources/read')).toHaveLength(5);
});

test('a digest that is stale is asked for again, and one that stays wrong is kept', async () => {
  const [now, earlier] = [withSkills({}), withSkills({ body: 'Earlier.' })];
  const stale = { result: { skills: earlier.skills } };
  const manifestWith = async (replies) =>
    (await captureContract(scripted({ contract: now, replies }))).skills[0].resources;
  expect(await manifestWith({ 'skills/list': [stale, {}] })).toEqual([{ uri: main }]);
  expect(await manifestWith({ 'skills/list': stale })).toEqual(earlier.skills[0].resources);
});

test('skills that only a text points to are found, and so are the files of a dynamic one', async () => {
  const { skills, skillFiles } = withSkills(
    { body: 'Then follow `skill://daily/SKILL.md`, or skill://gone/SKILL.md.' },
    { name: 'daily', files: { 'parts/a.md': 'A.' } },
  );
  const unlistedSkills = [skills[0], { ...skills[1], resources: 'dynamic' }];
  const contract = {
    instructions: `Start with:\n${main}.`,
    skills: [],
    unlistedSkills,
    skillFiles,
  };
  const captured = await captureContract(scripted({ contract }));
  expect(urisOf(captured.skills)).toEqual(urisOf(skills));
  expect(urisOf(captured.skillFiles)).toEqual(urisOf(skillFiles).sort());
});

test('a view is read under each spelling, and one that is missing has no contents', async () => {
  const tool = { 'ui/resourceUri': viewUri, 'openai/outputTemplate': 'ui://missing' };
  const contract = withApp({ tool });
  expect((await captureContract(scripted({ contract }))).views).toEqual([
    ...contract.views,
    { uri: 'ui://missing', contents: [] },
  ]);
});

test.for([
  ['a list that fails', { 'skills/list': { error: { code: -32603, message: 'Down' } } }, 'Down'],
  ['a result with no contents', { 'resources/read': { result: {} } }, 'not its result'],
  [
    'more than the limit',
    { 'skills/list': { result: { skills: [{ resources: [{ uri: main, size: 2 ** 27 }] }] } } },
    '64 MiB',
  ],
])('%s is an error', async ([, replies, words]) => {
  await expect(captureContract(scripted({ contract: withSkills({}), replies }))).rejects.toThrow(
    words,
  );
});
