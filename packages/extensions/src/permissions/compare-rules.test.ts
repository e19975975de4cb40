import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gainsOf } from './compare-rules';
import { readPrefixRules } from './prefix-rules';
import { splitRules } from './rule';

const set = (rules) => ({ allow: [], ask: [], deny: [], ...rules });
const witnesses = (before, after) => gainsOf(set(before), set(after)).map(({ witness }) => witness);

test.each([
  ['Bash(npm test:*)', 'Bash(npm:*)', 'npm publish'],
  ['Bash(npm test)', 'Bash(npm test *)', 'npm test anything'],
  ['Bash(ls *)', 'Bash(ls*)', 'lsanything'],
  ['Bash(git log *)', 'Bash(git * main)', 'git push --force main'],
  ['Bash(git:*)', 'Bash', 'rm -rf ~'],
  ['Read(src/*)', 'Read(src/**)', './src/any/thing/else'],
  ['Read(./.env)', 'Read(.env)', './src/.env'],
  ['Edit(/docs/**)', 'Edit(/**)', '/.env'],
  ['Read(~/**)', 'Read(//**)', 'anything'],
  ['Read(./**)', 'Read(./a/../../**)', '../.env'],
  ['WebFetch(domain:a.com)', 'WebFetch(domain:*.a.com)', 'www.a.com'],
  ['WebFetch(domain:*.a.com)', 'WebFetch(domain:a.com)', 'a.com'],
  ['WebFetch(domain:*.a.com)', 'WebFetch(domain:*)', 'example.com'],
  ['mcp__s__get_*', 'mcp__s', 'mcp__s__any_tool'],
  ['Shell(git status)', 'Shell(git)', 'git push --force'],
  ['*', 'WebSearch', 'WebSearch'],
])('from %s to %s newly allows %s', (before, after, witness) => {
  expect(witnesses({ allow: [before] }, { allow: [after] })).toEqual([witness]);
});

test.each([
  ['Bash(npm:*)', 'Bash(npm *)'],
  ['Bash(npm *)', 'Bash(npm)'],
  ['Bash(*)', 'Bash'],
  ['Bash(ls*)', 'Bash(ls -l:*)'],
  ['Read', 'Read(//etc/**)'],
  ['Read(*.ts)', 'Read(src/**/*.ts)'],
  ['Read(src/**)', 'Read(./src/a/)'],
  ['WebFetch(domain:*.a.com)', 'WebFetch(domain:X.b.a.com)'],
  ['mcp__s', 'mcp__s__*'],
  ['mcp__s__*', 'mcp__s'],
])('%s already admits %s', (before, after) => {
  expect(witnesses({ allow: [before] }, { allow: [after] })).toEqual([]);
});

test('deny beats ask, and ask beats allow', () => {
  const [push, git] = [['Bash(git push:*)'], ['Bash(git:*)']];
  expect(witnesses({ deny: push }, {})).toEqual(['git push --force']);
  expect(witnesses({ deny: push }, { ask: push })).toEqual(['git push --force']);
  expect(witnesses({ deny: git }, { deny: push })).toEqual(['git reset --hard']);
  expect(witnesses({ ask: push }, { deny: git })).toEqual([]);
  expect(witnesses({ deny: git }, { deny: git, allow: push })).toEqual([]);
  expect(witnesses({ deny: ['Read(secrets/**)'] }, { deny: ['Read(./secrets/**)'] })).toEqual([
    './.env/secrets/.env',
  ]);
});

test('a rule that is not understood widens, with no witness', () => {
  expect(
    witnesses({ allow: ['Read(src/**)'] }, { allow: ['Read(src/{a,../..}/**)', 'Bash(open'] }),
  ).toEqual([undefined, undefined]);
});

test('no command gains without a finding, and each witness has gained', () => {
  const body = fc
    .array(fc.constantFrom('a', 'b', ' ', '*'), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join(''));
  const rules = fc.array(body, { maxLength: 2 });
  const sets = fc.record({ allow: rules, ask: rules, deny: rules });
  const matches = (command) => (rule) =>
    new RegExp(`^${rule.replace(/ \*$/, '(?: @)?').replace(/[*@]/g, '.*')}$`).test(command);
  const level = ({ allow, ask, deny }, command) =>
    [deny, ask, allow, ['*']].findIndex((list) => list.some(matches(command)));
  const rank = (rules, command) => [0, 1, 3, 2][level(rules, command)];
  const inBash = (rules) =>
    Object.fromEntries(
      Object.entries<string[]>(rules).map(([key, list]) => [
        key,
        list.map((one) => `Bash(${one})`),
      ]),
    );
  const longer = (texts) =>
    texts.flatMap((text) => ['a', 'b', ' ', 'c'].map((letter) => text + letter));
  const commands = [1, 2, 3].flatMap((length) => Array.from({ length }).reduce(longer, ['']));
  fc.assert(
    fc.property(sets, sets, (before, after) => {
      const gained = (command) => rank(after, command) > rank(before, command);
      const found = witnesses(inBash(before), inBash(after));
      if (commands.some(gained)) expect(found).not.toEqual([]);
      expect(found.filter((witness) => witness !== undefined && !gained(witness))).toEqual([]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('lists part at spaces and commas outside parentheses', () => {
  expect(splitRules('Read, Bash(git add:*) Bash(echo (a, b))')).toEqual([
    'Read',
    'Bash(git add:*)',
    'Bash(echo (a, b))',
  ]);
  expect(splitRules(['Read Grep', 'Bash(a) Bash(b)', 'Bash(echo ")")'])).toEqual([
    'Read',
    'Grep',
    'Bash(a)',
    'Bash(b)',
    'Bash(echo ")")',
  ]);
});

test("Codex's rules are read only while they are plain calls", () => {
  const source =
    '# ok\nprefix_rule(pattern = ["gh", ["pr", "issue"]], decision = "prompt",)\nprefix_rule(pattern=["ls"])';
  expect(readPrefixRules(source)).toEqual({
    allow: ['Shell(ls)'],
    prompt: ['Shell(gh pr)', 'Shell(gh issue)'],
    forbidden: [],
  });
  expect(readPrefixRules('for x in ["rm"]: prefix_rule(pattern = [x])')).toBeUndefined();
});

test("Codex's rules give plain lists or nothing, for any text", () => {
  const piece = fc.constantFrom(
    'prefix_rule',
    '(',
    ')',
    'pattern',
    'decision',
    '=',
    '[',
    ']',
    ',',
    '"a"',
    '"allow"',
    'null',
    '#',
    '\n',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const rules = Object.values(readPrefixRules(pieces.join('')) ?? {}).flat();
      expect(rules.filter((rule) => !rule.startsWith('Shell('))).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
