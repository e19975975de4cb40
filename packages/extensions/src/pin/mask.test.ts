import { expect, test } from 'vitest';
import { changesAfter, folderWith, hook, linkTo, pinOf, skill, write } from '../../test/project';
import { Masker } from './mask';

const token = `ghp_${'a1B2'.repeat(9)}`;
const opaque = 'Zx81kQ0pLm3Vt7RwYb52';

test('a pin has no secret and no path of this machine', async () => {
  const project = folderWith({});
  write(project, {
    '.claude/settings.json': {
      env: { DB_PASSWORD: 'hunter2', ANY: token, DATABASE_URL: 'postgres://me:s3cr3t-pw@db/x' },
      permissions: {
        allow: [
          `Bash(curl -H "Authorization: Bearer ${opaque}":*)`,
          'Read(//Users/alice/notes/**)',
        ],
      },
      ...hook(`API_KEY=${opaque} ${project}/tools/a.sh C:\\Users\\alice\\x`),
    },
    'tools/a.sh': `curl https://x.example/?key=${opaque}`,
    '.claude/.mcp.json': {
      a: { command: 'x', args: ['--password', 'hunter2'] },
      b: { url: `https://x.example/?token=${opaque}`, headers: { 'X-Key': 'hunter2' } },
    },
    '.claude/settings.local.json': `{ "password": "hunter2" `,
    '.claude/skills/a/SKILL.md': skill('', `Use ${token} or API_KEY=${opaque} in /home/alice/x.`),
    '.claude/skills/a/.env': 'PASSWORD=hunter2',
    '.claude/link': linkTo('/home/alice/x'),
  });
  const { files } = await pinOf(project, '.claude');
  expect(files.get('../tools/a.sh')?.reach).toContain('host x.example');
  const text = JSON.stringify([...files]);
  for (const hidden of ['hunter2', 's3cr3t-pw', token, opaque, 'alice', project])
    expect(text).not.toContain(hidden);
});

test.each([
  [{ env: { ANTHROPIC_API_KEY: opaque } }, { env: { ANTHROPIC_API_KEY: `${opaque}2` } }],
  [{ env: { GIT_ASKPASS: 'echo' } }, { env: { GIT_ASKPASS: 'other' } }],
  [hook('TOKEN=abc123 date'), hook('TOKEN=a&&./b date')],
  [hook('TOKEN="abc123" date'), hook('TOKEN="a$(b)" date')],
  [
    { permissions: { allow: ['Bash(TOKEN=abc123)'] } },
    { permissions: { allow: ['Bash(TOKEN=abc123*)'] } },
  ],
])('nothing changes behind a mask from %j to %j', async (before, after) => {
  const path = '.claude/settings.json';
  expect(await changesAfter({ [path]: before }, { [path]: after })).toHaveLength(1);
});

test('a password that could be guessed has no fingerprint', () => {
  expect(new Masker().data({ env: { PASSWORD: 'p@ss$word1' } })).toEqual({
    env: { PASSWORD: '<secret>' },
  });
});

test('examples in prose, references and a committed path read the same on any machine', () => {
  const prose = 'Set API_KEY=your-api-key, or token: $TOKEN, or password = getPassword(1).';
  expect(new Masker().prose(prose)).toBe(prose);
  const data = { env: { TOKEN: '${TOKEN}' }, dir: '/Users/alice/app/docs' };
  const [own, other] = [
    { home: '/Users/alice', project: '/Users/alice/app' },
    { home: '/root', project: '/ci/app' },
  ];
  expect(new Masker(own).data(data)).toEqual({ env: data.env, dir: '/Users/<user>/app/docs' });
  expect(new Masker(other).data(data)).toEqual(new Masker(own).data(data));
});
