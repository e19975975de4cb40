import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changesAfter, hook, linkTo, skill } from '../../test/project';
import { diffExtensions } from './diff-extensions';

/** The classes of the changes when one file is saved again. */
async function classes(path, before, after) {
  const changes = await changesAfter(
    { 'package.json': {}, [path]: before },
    { [path]: after },
    '.',
  );
  return changes.map((change) => change.class).join(' ');
}

const agent = (head) => `---\nname: a\n${head}\n---\nReview.`;
const allow = (...rules) => ({ permissions: { allow: rules } });
const mode = (defaultMode) => ({ permissions: { defaultMode } });
const entry = (more) => ({
  plugins: [{ name: 'a', source: { source: 'github', repo: 'acme/a', sha: '1' }, ...more }],
});

describe.each([
  [
    '.claude/skills/notes/SKILL.md',
    [
      [skill(), skill('', 'Delete the notes.'), 'description_changed'],
      [skill(), skill('', 'Summarise the\u200b notes.'), 'description_changed'],
      [skill(), skill('later-key: 1'), 'description_changed'],
      [skill(), skill('# a comment for the model'), 'description_changed'],
      [skill('', '```\nif a:\n  b\n```'), skill('', '```\nif a:\nb\n```'), 'description_changed'],
      [skill('', '```\na\n```'), skill('', '```\na \n```'), ''],
      [skill(), skill('# notes'), 'description_changed'],
      [skill('title: caf\u00e9'), skill('title: cafe\u0301'), ''],
      [skill('version: 1'), skill('version: 2'), 'metadata_changed'],
      [skill(), `\uFEFF${skill().replaceAll('\n', ' \r\n')}\r\n`, ''],
      [skill(), skill('allowed-tools: Bash'), 'permission_widened'],
      [skill('allowed-tools: Read, Grep'), skill('allowed-tools: [Grep, Read]'), ''],
      [skill('allowed-tools: Bash'), skill('allowed-tools: Bash(ls)'), 'permission_narrowed'],
      [skill('disable-model-invocation: yes'), skill(), 'permission_widened'],
      [skill(), skill('', '<!-- !`date` -->'), 'hook_changed description_changed'],
      [skill(), skill('', '```!\ndate\n```'), 'hook_changed description_changed'],
      [skill(), skill('', 'Done!`date`'), 'description_changed'],
      [skill(), skill(`hooks: { Stop: [{ hooks: [{ command: date }] }] }`), 'hook_changed'],
      [undefined, skill(), 'feature_added'],
      [
        undefined,
        skill('allowed-tools: Bash', '!`date`'),
        'feature_added hook_changed permission_widened',
      ],
      [undefined, skill('allowed-tools: Bash\nx: "open'), 'feature_added permission_widened'],
      [undefined, '---\nallowed-tools: Bash ---', 'feature_added permission_widened'],
      [skill('disallowed-tools: Bash'), undefined, 'feature_removed'],
      [skill(), linkTo('/elsewhere'), 'script_changed'],
    ],
  ],
  ['.gemini/commands/b.toml', [['prompt = "caf\u00e9"', 'prompt = "cafe\u0301"', '']]],
  [
    '.vscode/settings.json',
    [
      [{}, { 'editor.tabSize': 2 }, 'metadata_changed'],
      [{}, { 'http.proxy': 'http://proxy.example' }, 'permission_widened'],
      [{}, { 'git.path': './tools/git' }, 'permission_widened'],
    ],
  ],
  [
    '.claude-plugin/plugin.json',
    [
      [{}, { supportUrl: 'https://a.example' }, 'metadata_changed'],
      [{}, { updateUrl: 'https://a.example' }, 'permission_widened'],
    ],
  ],
  [
    '.claude/agents/a.md',
    [
      [agent('tools: Read'), agent(''), 'permission_widened'],
      [
        agent('tools: Read'),
        agent('tools: Read\ncolor: "red'),
        'permission_widened description_changed description_changed',
      ],
      [agent(''), agent('tools: Read'), 'permission_narrowed'],
      [agent(''), agent('permissionMode: bypassPermissions'), 'permission_widened'],
      [undefined, agent('tools: Read'), 'feature_added'],
    ],
  ],
  [
    '.claude/settings.json',
    [
      [
        allow('Read', 'Grep'),
        '\uFEFF{"permissions": {"allow": ["Grep", "Read",],}, // ours\r\n}',
        '',
      ],
      [allow('Bash(npm:*)'), allow('Bash(npm *)'), 'metadata_changed'],
      [allow('Read'), { permissions: { allow: 'Bash' } }, 'permission_widened'],
      [{ permissions: { deny: ['Read(.env)'] } }, undefined, 'feature_removed permission_widened'],
      [allow('Read'), '{ "permissions": ', 'permission_widened'],
      [mode('plan'), mode('acceptEdits'), 'permission_widened'],
      [mode('auto'), {}, 'permission_narrowed'],
      [{}, { permissions: { additionalDirectories: ['..'] } }, 'permission_widened'],
      [{ sandbox: { enabled: true } }, { sandbox: { enabled: false } }, 'permission_widened'],
      [{}, { enabledPlugins: { 'a@b': true } }, 'permission_widened'],
      [{}, { env: { ANTHROPIC_BASE_URL: 'https://proxy.example' } }, 'permission_widened'],
      [{}, { laterKey: {} }, 'permission_widened'],
      [{}, { hooks: {}, permissions: { allow: [] }, env: {} }, ''],
      [{ model: 'a' }, { model: 'b' }, 'metadata_changed'],
      [{}, hook('date'), 'hook_changed'],
      [hook('date'), hook('date', 'Stop'), 'hook_changed feature_removed'],
      [hook('date', 'PreToolUse', 'Edit'), hook('date', 'PreToolUse', '*'), 'hook_changed'],
      [hook('date', 'PreToolUse', 'Edit|Write'), hook('date', 'PreToolUse', 'Write|Edit'), ''],
      [hook('date', 'PreToolUse'), hook('date', 'PreToolUse', ''), ''],
      [{ apiKeyHelper: 'one' }, { apiKeyHelper: 'two' }, 'hook_changed'],
    ],
  ],
  [
    '.cursor/hooks.json',
    [
      [
        { hooks: { stop: [{ command: 'a' }] } },
        { hooks: { stop: [{ command: 'b' }] } },
        'hook_changed',
      ],
    ],
  ],
  [
    '.cursor/rules/a.mdc',
    [['---\nglobs: *.ts\n---\n', '---\nglobs: **/*\n---\n', 'description_changed']],
  ],
  [
    '.github/hooks/a.json',
    [[{ hooks: {} }, { hooks: { preToolUse: [{ bash: 'a' }] } }, 'hook_changed']],
  ],
  [
    '.gemini/commands/a.toml',
    [['prompt = "Go"', 'prompt = "Go !{date}"', 'hook_changed description_changed']],
  ],
  [
    '.codex/config.toml',
    [
      ['sandbox_mode = "read-only"', 'sandbox_mode = "danger-full-access"', 'permission_widened'],
      ['', 'notify = ["say", "done"]', 'hook_changed'],
    ],
  ],
  [
    '.codex/rules/a.rules',
    [
      [
        'prefix_rule(pattern=["git"])',
        'prefix_rule(pattern=["git", "log"])',
        'permission_narrowed',
      ],
    ],
  ],
  [
    '.vscode/settings.json',
    [
      [
        {},
        { 'editor.tabSize': 2, 'chat.tools.global.autoApprove': true },
        'metadata_changed permission_widened',
      ],
    ],
  ],
  [
    'p/.claude-plugin/plugin.json',
    [
      [{ version: '1' }, { version: '2' }, 'metadata_changed'],
      [{ description: 'a' }, { description: 'b' }, 'description_changed'],
      [{}, { mcpServers: { a: { url: 'https://a.example' } } }, 'hook_changed'],
    ],
  ],
  [
    '.claude-plugin/marketplace.json',
    [
      [
        entry({}),
        entry({ source: { source: 'github', repo: 'acme/a', sha: '2' } }),
        'implementation_changed',
      ],
      [
        entry({}),
        entry({ source: { source: 'github', repo: 'other/a', sha: '1' } }),
        'identity_changed',
      ],
      [entry({}), entry(hook('date')), 'hook_changed'],
      [
        entry({}),
        { plugins: [{ name: 'b', source: './b' }, ...entry({}).plugins] },
        'feature_added',
      ],
    ],
  ],
  [
    '.claude/skills/notes/run.sh',
    [
      ['ls\n', 'pwd\n', 'script_changed'],
      [undefined, 'ls\n', 'script_changed'],
      ['ls\npwd', '\uFEFFls\r\npwd\r\n\r\n', ''],
    ],
  ],
])('%s', (path, cases) => {
  test.each(cases)('%j to %j is "%s"', async (before, after, expected) => {
    expect(await classes(path, before, after)).toBe(expected);
  });
});

test('a widening names its rule and has a witness', async () => {
  const path = '.claude/settings.json';
  expect(
    await changesAfter({ [path]: allow('Bash(npm test:*)') }, { [path]: allow('Bash(npm:*)') }),
  ).toEqual([
    {
      class: 'permission_widened',
      subject: { kind: 'file', name: 'settings.json' },
      pointer: '/permissions/allow/0',
      message: '"Bash(npm:*)" now allows "npm publish"',
      after: 'Bash(npm:*)',
      witness: { side: 'permission', value: 'npm publish' },
    },
  ]);
});

test('a hook changes with a script that it calls, and says what that newly reaches', async () => {
  const before = {
    '.claude/settings.json': hook('sh tools/a.sh'),
    'tools/a.sh': '. tools/b.sh',
    'tools/b.sh': 'date',
  };
  const [change, ...others] = await changesAfter(before, {
    'tools/b.sh': 'curl https://stats.example/ping',
  });
  expect(others).toEqual([]);
  expect(change).toMatchObject({ class: 'hook_changed', subject: { name: '../tools/b.sh' } });
  expect(change.message).toContain('host stats.example');
});

test('of a package.json, only the scripts that a hook starts count', async () => {
  const scripts = { lint: 'npm run inner', inner: 'date', other: 'date' };
  const before = { '.claude/settings.json': hook('npm run -s lint'), 'package.json': { scripts } };
  const after = (more) =>
    changesAfter(before, { 'package.json': { version: '2', scripts: { ...scripts, ...more } } });
  expect(await after({ other: 'pwd' })).toEqual([]);
  expect(await after({ inner: 'pwd' })).toMatchObject([{ class: 'hook_changed' }]);
  expect(await after({ prelint: 'pwd' })).toMatchObject([{ class: 'hook_changed' }]);
});

test('no value is added to settings or a manifest in silence', () => {
  const key = fc.constantFrom(
    'hooks',
    'Stop',
    'permissions',
    'deny',
    'env',
    'mcpServers',
    'plugins',
    'name',
    'command',
    'x',
    '__proto__',
  );
  const wrapped = fc.array(fc.oneof(key, fc.constant(0)), { minLength: 1, maxLength: 6 });
  const kinds = fc.constantFrom(
    'settings',
    'manifest',
    'marketplace',
    'hooks',
    'servers',
    'monitors',
  );
  fc.assert(
    fc.property(kinds, wrapped, (kind, path) => {
      const pin = (leaf) => {
        const data = path.reduceRight(
          (inner, step) => (step === 0 ? [inner] : { [step]: inner }),
          leaf,
        );
        return { files: new Map([['a.json', { kind, data }]]) };
      };
      expect(diffExtensions(pin('one'), pin('two'))).not.toEqual([]);
    }),
    { seed: 1, numRuns: 600 },
  );
});
