import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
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
  ...readdirSync(join(root, 'packages')).map((name) => `packages/${name}/README.md`),
].filter((name) => name.endsWith('.md'));

const read = (page: string) => readFileSync(join(root, page), 'utf8');
const fenced = /^```(\w*)\n([^]*?)^```$/gm;
const proseOf = (page: string) => read(page).replace(fenced, '');

function blocksOf(page: string) {
  return [...read(page).matchAll(fenced)].map(([, language = '', code = '']) => ({
    language,
    code,
  }));
}

function commandsIn(code: string) {
  return code.split('\n').filter((line) => line.startsWith('mcpward '));
}

function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** Throws unless the CLI takes these commands, flags and operands. */
function parse(line: string) {
  const words = line.replace(/ (--|#|>|\||&&) .*/, '').match(/'[^']*'|"[^"]*"|\S+/g) ?? [];
  const program = createProgram([], () => undefined);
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

describe.each(pages)('%s', (page) => {
  it('has only commands that the CLI takes, and configs that it reads', () => {
    for (const { language, code } of blocksOf(page)) {
      for (const line of commandsIn(code)) expect(() => parse(line), line).not.toThrow();
      if (language !== 'yaml' || /^(jobs:| +script:)/m.test(code)) continue;
      expect(() => configIn(new YamlFile(page, wholeConfig(code))), code).not.toThrow();
    }
  });

  it('has only links that lead somewhere', () => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  it('names only rules that exist', () => {
    const ids = catalogue().map(({ id }) => id);
    const families = [...new Set(ids.map((id) => id.split('/')[0]))].join('|');
    const named = proseOf(page).match(new RegExp(`(?<=\`)(${families})/[\\w-]+(?=\`)`, 'g')) ?? [];
    expect(named.filter((id) => !ids.includes(id))).toEqual([]);
  });
});

it('the manual has every command and flag', () => {
  const program = createProgram([], () => undefined);
  const names = [program, ...program.commands].flatMap((command) => [
    command.name(),
    ...command.options.map(({ long }) => long ?? ''),
  ]);
  const manual = read('docs/commands.md') + read('docs/guard.md');
  expect(names.filter((name) => !manual.includes(name))).toEqual([]);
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
    for (const { language, code } of blocksOf(page)) {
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
