import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { configIn } from '../src/config/read-config';
import { YamlFile } from '@mcpward/files/yaml';
import { createProgram } from '../src/program';
import { catalogue } from '../src/rules/catalogue';
import { binary, finished, Folder } from './support';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const pages = [
  ...readdirSync(root),
  ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
  ...['packages', 'fixtures'].flatMap((folder) =>
    readdirSync(join(root, folder)).map((name) => `${folder}/${name}/README.md`),
  ),
].filter((name) => name.endsWith('.md') && existsSync(join(root, name)));

const read = (page: string) => readFileSync(join(root, page), 'utf8');
const fenced = /^```(\w*)\n([^]*?)^```$/gm;
const proseOf = (text: string) => text.replace(fenced, '');

function blocksOf(text: string) {
  return [...text.matchAll(fenced)].map(([, language = '', code = '']) => ({
    language,
    code,
  }));
}

function commandsIn(code: string) {
  return code.split('\n').filter((line) => line.startsWith('mcpward '));
}

function anchorsOf(text: string) {
  return [...proseOf(text).matchAll(/^#+ (.+)$/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** Throws unless the CLI takes these commands, flags and operands. */
function parse(line: string) {
  const words = line.replace(/ (--|#|>>?|\||&&) .*/, '').match(/'[^']*'|"[^"]*"|\S+/g) ?? [];
  const program = createProgram([], () => undefined);
  for (const command of [program, ...program.commands]) {
    command.configureOutput({ writeErr: () => undefined });
  }
  for (const command of program.commands) command.action(() => undefined);
  if (!words.includes('--help')) program.parse(words.slice(1), { from: 'user' });
}

/** Puts an excerpt from a suite case back in its place. */
function wholeConfig(code: string) {
  if (!/^(expect|assert):/.test(code)) return code;
  const excerpt = parseYaml(code) as { expect?: object };
  const cases = [{ name: 'sample', expect: excerpt.expect ?? excerpt }];
  return JSON.stringify({ suites: [{ tool: 'sample', cases }] });
}

const program = createProgram([], () => undefined);
const flagsOf = (command) => command.options.map(({ long }) => long);
const flagsIn = (text: string) => text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];
const spansOf = (text: string) =>
  [...proseOf(text).matchAll(/`([^`\n]+)`/g)].map(([, span]) => span);
const ruleIds = catalogue().map(({ id }) => id);
const ruleId = new RegExp(`^(${ruleIds.map((id) => id.split('/')[0]).join('|')})/[\\w-]+$`);

/** Each kind of claim that a page makes: how to find them, how to check one, and false ones. */
const claims = {
  'command in a block': {
    find: (text) =>
      blocksOf(text).flatMap(({ code }) => commandsIn(code.replace(/^ *(- )?(run: )?/gm, ''))),
    check: parse,
    mistakes: [
      '```sh\nmcpward compare\n```',
      '```sh\nmcpward run --force\n```',
      '```sh\nmcpward calls golden.jsonl\n```',
      '```yaml\n  script:\n    - mcpward run --force\n```',
    ],
  },
  'command in a sentence': {
    find: (text) => spansOf(text).filter((span) => /^mcpward [a-z]/.test(span)),
    check: (span) => {
      const command = program.commands.find((each) => each.name() === span.split(' ')[1]);
      expect(command).toBeDefined();
      const flags = ['--help', ...flagsOf(program), ...flagsOf(command)];
      for (const flag of flagsIn(span.replace(/ -- .*/, ''))) expect(flags).toContain(flag);
    },
    mistakes: ['Run `mcpward compare`.', 'Run `mcpward scan --accept ID`.'],
  },
  config: {
    find: (text) =>
      blocksOf(text)
        .filter(
          ({ language, code }) => language === 'yaml' && !/^(jobs:|repos:| +script:)/m.test(code),
        )
        .map(({ code }) => code),
    check: (code, page) => configIn(new YamlFile(page, wholeConfig(code))),
    mistakes: ['```yaml\nservres: {}\n```', '```yaml\nexpect:\n  is_eror: true\n```'],
  },
  link: {
    find: (text) => proseOf(text).match(/(?<=\]\()(?!https?:)[^)]*/g) ?? [],
    check: (link, page) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(join(root, target))).toBe(true);
      if (anchor) expect(anchorsOf(read(target))).toContain(anchor);
    },
    mistakes: ['[a](docs/absent.md)', '[a](docs/commands.md#absent)', '[a](#absent)'],
  },
  'rule id': {
    find: (text) => spansOf(text).filter((span) => ruleId.test(span)),
    check: (id) => expect(ruleIds).toContain(id),
    mistakes: ['It is `drift/tool_remove`.'],
  },
};

describe.each(Object.entries(claims))('each %s', (_, { find, check, mistakes }) => {
  const claiming = pages.filter((page) => find(read(page)).length > 0);

  it('is found in the manual', () => expect(claiming).not.toEqual([]));

  it.each(claiming)('holds in %s', (page) => {
    for (const claim of find(read(page))) expect(() => check(claim, page), claim).not.toThrow();
  });

  it.each(mistakes)('is refused in %j', (text) => {
    const found = find(text);
    expect(found).toHaveLength(1);
    expect(() => check(found[0], 'README.md')).toThrow();
  });
});

describe('the manual', () => {
  const commandsPage = read('docs/commands.md');
  const manual = commandsPage + read('docs/guard.md') + read('docs/recorded-calls.md');
  const rowsOf = (text: string) => text.match(/(?<=^\| \[`)[a-z-]+/gm) ?? [];
  const flagsShownIn = (text: string) =>
    flagsIn([...spansOf(text), ...blocksOf(text).map(({ code }) => code)].join('\n'));
  const flags = [program, ...program.commands].flatMap(flagsOf);

  it('has a row for each command, and for no other', () => {
    expect(rowsOf(commandsPage).sort()).toEqual(program.commands.map((each) => each.name()).sort());
  });

  it('shows each flag, and has a row for no other', () => {
    const shown = flagsShownIn(manual);
    expect(flags.filter((flag) => !shown.includes(flag))).toEqual([]);
    const rows = flagsIn(manual.match(/^\| `-[^|]*/gm).join());
    expect(rows.filter((flag) => !flags.includes(flag))).toEqual([]);
  });

  it('is not credited with a word in a sentence, or with part of a longer name', () => {
    expect(rowsOf('You can run or call it.\n| [`calls A B`](guard.md) | `run` |')).toEqual([
      'calls',
    ]);
    expect(flagsShownIn('No --log here, but `--log-level LEVEL`.')).toEqual(['--log-level']);
  });

  it('links to each of its pages', () => {
    const linked = pages.flatMap((page) =>
      claims.link.find(read(page)).map((link) => posix.join(dirname(page), link.split('#')[0])),
    );
    expect(pages.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([]);
  });
});

describe.skipIf(process.platform === 'win32')('followed step by step', () => {
  /** Its `npx` starts the installed copy of each version, so that no registry is needed. */
  function newcomersFolder() {
    const installed = (name: string) => fileURLToPath(import.meta.resolve(`${name}/dist/index.js`));
    const programs = {
      mcpward: `exec node "${binary}" "$@"`,
      npx: `case $2 in
        *@2025.11.25) exec node "${installed('server-filesystem-2025')}" "$3";;
        *@2026.8.31) exec node "${installed('@modelcontextprotocol/server-filesystem')}" "$3";;
      esac`,
    };
    const folder = new Folder();
    for (const [name, script] of Object.entries(programs)) {
      folder.write(`bin/${name}`, `#!/bin/sh\n${script}\n`);
      chmodSync(folder.path(`bin/${name}`), 0o755);
    }
    folder.env.PATH = [folder.path('bin'), folder.env.PATH].join(delimiter);
    return folder;
  }

  it.each(['README.md', 'docs/getting-started.md'])('%s works', async (page) => {
    const folder = newcomersFolder();
    let reviewId = '';
    for (const { language, code } of blocksOf(read(page))) {
      if (language === 'yaml') folder.configure(code);
      for (const line of commandsIn(code)) {
        const options = { cwd: folder.root, env: folder.env, shell: true };
        const run = await finished(spawn(line.replace('<reviewId>', reviewId), options));
        expect(run.code, `${line}\n${run.stdout}${run.stderr}`).toBe(
          /# exits 1/.test(line) ? 1 : 0,
        );
        reviewId = /--accept (\w+)/.exec(run.stdout)?.[1] ?? reviewId;
      }
    }
    expect(reviewId).not.toBe('');
  });
});
