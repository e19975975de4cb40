import { describe, expect, test } from 'vitest';
import { findingsIn, placeOf } from '../../test/findings';
import { changesAfter, hook, skill, type Files } from '../../test/project';

const manifest = (more = {}) => ({ '.claude-plugin/plugin.json': { name: 'notes', ...more } });
const market = (...plugins) => ({
  '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Acme' }, plugins },
});
const remote = (source) => market({ name: 'a', source });
const settings = (data) => ({ '.claude/settings.json': data });
const denies = (rule) => settings({ permissions: { deny: [rule] } });
const skillFile = (text) => ({ 'skills/notes/SKILL.md': text });
const handler = (one, event = 'Stop') => settings({ hooks: { [event]: [{ hooks: [one] }] } });
const matching = (matcher) => settings(hook('date', 'PreToolUse', matcher));
const commit = 'a'.repeat(40);

const cases: Record<string, [Files, string][]> = {
  'extension/syntax': [
    [{ '.claude-plugin/plugin.json': '{ "name": ' }, 'error'],
    [skillFile(skill('model: "open')), 'error'],
    [skillFile(skill('hint: [a] [b]\nwhen: use: always')), ''],
    [{ '.cursor/rules/a.mdc': '---\nglobs: **/*.ts\n---\nBe brief.' }, ''],
  ],
  'extension/manifest': [
    [manifest({ name: undefined }), 'error'],
    [manifest({ name: 'My Notes' }), 'error'],
    [manifest({ name: 'myNotes', version: 'one' }), 'warning warning'],
    [manifest({ author: 'Acme', keywords: 'notes' }), 'error error'],
    [manifest({ agents: './agents/a.md' }), 'error'],
    [manifest({ skills: './../other' }), 'error'],
    [{ ...manifest({ skills: 'skills' }), ...skillFile(skill()) }, 'error'],
    [manifest({ userConfig: { token: { type: 'string', title: 'Token' } } }), 'error'],
    [{ ...manifest({ skills: './skills/', laterKey: 1 }), ...skillFile(skill()) }, ''],
  ],
  'extension/marketplace': [
    [{ '.claude-plugin/marketplace.json': { name: 'shop', plugins: [] } }, 'error'],
    [market({ name: 'a', source: './a' }), 'error'],
    [market({ name: 'a', source: '../a' }), 'error'],
    [market({ name: 'a', source: './' }, { name: 'a', source: './' }), 'error'],
    [remote({ source: 'github', repo: 'acme/a', sha: 'abc123' }), 'error'],
    [remote({ source: 'github' }), 'error'],
    [
      {
        ...manifest({ version: '2.0.0' }),
        ...market({ name: 'a', source: './', version: '1.0.0' }),
      },
      'warning',
    ],
  ],
  'extension/unpinned-source': [
    [remote({ source: 'github', repo: 'acme/a', ref: 'v1' }), 'warning'],
    [remote({ source: 'npm', package: 'a', version: '^1.0.0' }), 'warning'],
    [remote({ source: 'archive', url: 'https://example.com/a.zip' }), 'warning'],
    [remote({ source: 'github', repo: 'acme/a', sha: commit }), ''],
    [remote({ source: 'npm', package: 'a', version: '1.0.0' }), ''],
  ],
  'extension/front-matter': [
    [skillFile('Sum up.'), 'warning'],
    [skillFile(`\n${skill()}`), 'warning'],
    [skillFile('---\nname: notes\n---\n'), 'warning'],
    [{ '.claude/agents/a.md': skill('allowed-tools: Read') }, 'warning'],
    [{ '.claude/commands/a.md': 'Sum up.' }, ''],
  ],
  'extension/skill-spec': [
    [skillFile(skill().replace('notes', 'other')), 'warning'],
    [skillFile(skill().replace('notes', 'no--tes')), 'warning'],
    [skillFile(skill().replace('Sums up notes.', 'x'.repeat(1025))), 'warning'],
    [skillFile(skill().replace('Sums up notes.', '😀'.repeat(1024))), ''],
    [skillFile(skill('metadata: { level: 1 }')), 'warning'],
  ],
  'extension/hook-definition': [
    [handler({ type: 'command' }), 'error'],
    [handler({ type: 'http' }), 'error'],
    [handler({ type: 'later' }), 'warning'],
    [handler({ type: 'command', command: 'date', timeout: '5' }), 'error'],
    [handler({ type: 'command', command: 'date', if: 'Bash(git *)' }), 'error'],
    [handler({ type: 'command', command: 'date' }, 'preToolUse'), 'warning'],
    [{ '.cursor/hooks.json': { hooks: { afterFileEdit: [{ command: 'date' }] } } }, ''],
  ],
  'extension/invalid-matcher': [
    [matching('Edit|(Write'), 'error'],
    [matching('*Edit'), 'error'],
    [matching('Bash(git commit:*)'), 'error'],
    [matching('bash'), 'warning'],
    [matching('mcp__notes'), 'warning'],
    ...['*', '', 'Edit|Write', 'mcp__.*__write', 'Read(File)?'].map((one): [Files, string] => [
      matching(one),
      '',
    ]),
  ],
  'extension/missing-script': [
    [{ ...manifest(), 'hooks/hooks.json': hook('python3 "${CLAUDE_PLUGIN_ROOT}/a.py"') }, 'error'],
    [{ ...manifest(), 'hooks/hooks.json': hook('${CLAUDE_PLUGIN_ROOT}/a.sh'), 'a.sh': 'date' }, ''],
    [settings(hook('"$CLAUDE_PROJECT_DIR"/tools/a.sh')), 'error'],
    [settings(hook('sh .claude/hooks/a.sh')), 'error'],
    [settings(hook('[ -f tools/a.sh ] && sh tools/a.sh')), ''],
    [settings(hook('~/bin/a.sh; /usr/bin/true; npx prettier --write src/a.ts')), ''],
  ],
  'extension/permission-rule': [
    ...['Bash(rm -rf', 'Bash rm', 'Bash()', 'bash(rm *)', 'WebFetch(https://example.com)', 7].map(
      (rule): [Files, string] => [denies(rule), 'error'],
    ),
    [denies('Write(.env)'), 'warning'],
    [denies('Bash(git:* push)'), 'warning'],
    [skillFile(skill('allowed-tools: Read, Bash(git add')), 'error'],
    [skillFile(skill('allowed-tools: Read Bash(git add:*), mcp__notes')), ''],
    [denies('Bash(echo $(date))'), ''],
  ],
};

describe.each(Object.entries(cases))('%s', (id, rows) => {
  test.each(rows)('%j gives "%s"', async (files, severities) => {
    const findings = await findingsIn(files, id);
    expect(
      findings.map(({ kind, severity }) => (kind === 'fault' ? severity : kind + '!')).join(' '),
    ).toBe(severities);
  });
});

test('a healthy plugin gives nothing, and a fault is at its line', async () => {
  const files = {
    ...manifest({ version: '1.0.0' }),
    ...market({ name: 'notes', source: './' }),
    ...skillFile(skill('allowed-tools: Bash(git status:*)')),
    'hooks/hooks.json': hook('sh "${CLAUDE_PLUGIN_ROOT}/a.sh"', 'PreToolUse', 'Bash'),
    'a.sh': 'date',
  };
  expect(await findingsIn(files, '')).toEqual([]);
  const broken = { ...files, 'hooks/hooks.json': hook('date', 'PreToolUse', '(') };
  expect((await findingsIn(broken, '')).map(placeOf)).toEqual(['hooks/hooks.json:5']);
});

test.each(['.claude', '.claude/settings.json'])(
  "a project's scripts are found from %s",
  async (path) => {
    const command =
      'sh .claude/hooks/a.sh; sh "$CLAUDE_PROJECT_DIR/.claude/hooks/a.sh"; tools/b.sh';
    const files = {
      ...settings(hook(command)),
      '.claude/hooks/a.sh': 'date',
      'tools/b.sh': 'date',
    };
    expect(await findingsIn(files, 'extension/', { path })).toEqual([]);
  },
);

describe('extension/version-not-bumped', () => {
  const inFolder = (folder, files) =>
    Object.fromEntries(
      Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
    ) as Files;
  const plugin = { ...manifest({ version: '1.0.0' }), ...skillFile(skill()) };
  const edited = skillFile(skill('', 'Delete the notes.'));
  const listed = (version) => market({ name: 'a', source: './a', version });

  test.each([
    ['an edit', plugin, edited, ['.claude-plugin/plugin.json:3']],
    ['a new script', plugin, { 'a.sh': 'date' }, ['.claude-plugin/plugin.json:3']],
    ['a removed skill', plugin, skillFile(undefined), ['.claude-plugin/plugin.json:3']],
    ['an edit with a new version', plugin, { ...edited, ...manifest({ version: '1.0.1' }) }, []],
    ['an edit with no version', { ...plugin, ...manifest() }, edited, []],
    ['a new author', plugin, manifest({ version: '1.0.0', author: { name: 'Acme' } }), []],
    ['a new plugin', inFolder('a', plugin), inFolder('b', plugin), []],
    [
      'one of two',
      { ...inFolder('a', plugin), ...inFolder('b', plugin) },
      inFolder('b', edited),
      ['b/.claude-plugin/plugin.json:3'],
    ],
    [
      "an entry's version",
      { ...listed('1.0.0'), ...inFolder('a', skillFile(skill())) },
      inFolder('a', edited),
      ['.claude-plugin/marketplace.json:10'],
    ],
    [
      "an entry's new version",
      { ...listed('1.0.0'), ...inFolder('a', skillFile(skill())) },
      { ...listed('1.1.0'), ...inFolder('a', edited) },
      [],
    ],
    [
      'only the entry bumped',
      { ...listed('1.0.0'), ...inFolder('a', plugin) },
      { ...listed('1.1.0'), ...inFolder('a', edited) },
      ['a/.claude-plugin/plugin.json:3'],
    ],
  ])('%s', async (_name, before, edits, places) => {
    const changes = await changesAfter(before, edits, '.');
    const findings = await findingsIn({ ...before, ...edits }, 'extension/version-not-bumped', {
      changes,
    });
    expect(findings.map(placeOf)).toEqual(places);
  });
});
