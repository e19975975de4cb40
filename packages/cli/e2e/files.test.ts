import { execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { readFile } from 'node:fs/promises';
import { scripted } from '@mcpward/fixtures/servers';
import { describe, expect, test } from 'vitest';
import { binary, finished, Folder } from './support';

const lock = 'mcpward.lock.json';
const contractOf = (description) => ({
  tools: [{ name: 'get_note', description, inputSchema: { type: 'object' } }],
});

/** Runs a shell's line, in which `mcpward` is the binary. */
function shell(folder: Folder, line: string) {
  const script = `mcpward() { "$0" "$BINARY" "$@"; }; ${line}`;
  const env = { ...folder.env, BINARY: binary };
  return finished(spawn('sh', ['-c', script, process.execPath], { cwd: folder.root, env }));
}

function contentsOf(folder: Folder) {
  const names = fs.readdirSync(folder.root, { recursive: true, encoding: 'utf8' });
  return names.map((name) => [name, fs.lstatSync(folder.path(name)).isFile() && folder.read(name)]);
}

function project() {
  const folder = new Folder({
    servers: {
      notes: { command: 'node', args: ['--env-file=.env', 'server.js'], pin: ['src'] },
      other: { command: 'sh', args: ['-c', 'node ${SCRIPT:-other.js}'], cwd: 'sub' },
    },
    import: ['.vscode/mcp.json'],
    plugins: ['./plugin.mjs'],
    suites: ['suites/*.yaml'],
  });
  const imported = { command: 'node', args: ['${workspaceFolder}/third.js'], envFile: 'third.env' };
  folder.write('.vscode/mcp.json', { servers: { imported } });
  const cases = [{ name: 'a', expect: { golden: 'note.json' } }];
  folder.write('suites/notes.yaml', { tool: 'get_note', cases });
  folder.write('server.js', 'require("fs").writeFileSync("started", "")');
  for (const name of [lock, '.env', 'third.env', 'src/deep/a.js', 'old.json'])
    folder.write(name, '\n');
  fs.linkSync(folder.path(lock), folder.path('hard'));
  fs.symlinkSync(lock, folder.path('soft'));
  fs.symlinkSync('src/deep', folder.path('deep'));
  fs.symlinkSync('new/report', folder.path('dangling'));
  return folder;
}

describe.skipIf(process.platform === 'win32')('files', () => {
  test.for([
    [`baseline -o ${lock}`, 'the lockfile'],
    ['inspect -o hard', 'the lockfile'],
    ['diff --lockfile other.json -r json=soft', 'the lockfile'],
    [`explain >> ${lock}`, 'the lockfile'],
    ['guard notes --record deep/../mcpward.yaml', 'the config'],
    ['scan -o deep/../../mcpward.yaml', 'the config'],
    ['baseline --lockfile missing/../mcpward.yaml', 'the config'],
    ['run -r json=dangling -r junit=./new/report', 'the junit report'],
    ['guard notes --log calls.jsonl --record calls.jsonl', 'a recording'],
    ['diff old.json new.json -o old.json', 'an input of `diff`'],
    ['run -o .env', 'a file that a server is given'],
    ['run -o sub/other.js', 'a file that a server is given'],
    ['run -o third.js', 'a file that a server is given'],
    ['scan -o typed.js -- node typed.js', 'a file that a server is given'],
    ['run -o third.env', 'a file that a client config reads'],
    ['run -o .vscode/mcp.json', 'a client config'],
    ['run -o deep/a.js', 'a pinned file'],
    ['run -o plugin.mjs', 'a plugin'],
    ['run -o suites/notes.yaml', 'a suite file'],
    ['run -o suites/note.json', 'a golden file'],
  ])('`%s` is refused, to keep %s', async ([line, role]) => {
    const folder = project();
    const before = contentsOf(folder);
    const { code, stderr } = await shell(folder, `mcpward ${line}`);

    expect(stderr).toContain(`would overwrite ${role}`);
    expect(code).toBe(2);
    expect(contentsOf(folder)).toEqual(before);
  });

  test('a golden file may not be an input', async () => {
    const cases = [{ name: 'a', expect: { golden: lock } }];
    const folder = new Folder({ server: scripted({}), suites: [{ tool: 'get_note', cases }] });
    const { stderr } = await folder.mcpward('run', '--update-golden');
    expect(stderr).toContain('Writing a golden file would overwrite the lockfile');
  });

  test('the report of a broken config spares what the config names', async () => {
    const folder = new Folder('server: [\n  comand: node "server.js\n');
    folder.write('server.js', 'kept');
    expect((await folder.mcpward('diff', '-o', 'server.js')).code).toBe(2);
    expect(folder.read('server.js')).toBe('kept');
    await folder.mcpward('diff', '-o', 'report.txt');
    expect(folder.read('report.txt')).toContain('Not valid YAML');
  });

  test('devices, pipes and links are outputs, and a mode is kept', async () => {
    const folder = new Folder();
    folder.write('tools.json', contractOf('Gives a note.'));
    folder.write('log', 'earlier\n');
    folder.write('real.xml', 'stale');
    fs.chmodSync(folder.path('real.xml'), 0o640);
    fs.symlinkSync('real.xml', folder.path('link.xml'));
    execFileSync('mkfifo', [folder.path('fifo')]);
    const outputs = 'json=/dev/stdout html=/dev/null sarif=/dev/null markdown=fifo junit=link.xml';

    const [{ code }, piped] = await Promise.all([
      shell(folder, `mcpward scan tools.json ${outputs.replace(/^| /g, ' -r ')} >> log`),
      readFile(folder.path('fifo'), 'utf8'),
    ]);

    expect(code).toBe(0);
    expect(piped).toContain('mcpward');
    expect(folder.read('log')).toMatch(/^earlier\n\{/);
    expect(folder.read('real.xml')).toContain('<testsuites');
    expect(fs.statSync(folder.path('real.xml')).mode & 0o777).toBe(0o640);
  });

  test.for([
    'ulimit -f 4; mcpward explain --json > out',
    'ulimit -f 1; mcpward --help > out',
    ...(fs.existsSync('/dev/full') ? ['mcpward --version > /dev/full'] : []),
  ])('`%s` is cut short, which is exit 2', async (line) => {
    const { code, stderr } = await shell(new Folder(), line);
    expect(stderr).toContain('The output was cut short');
    expect(code).toBe(2);
  });

  test('a reader that leaves changes no verdict', async () => {
    const child = new Folder().start('explain', '--json');
    child.stdout.destroy();
    expect(await new Promise((resolve) => child.on('exit', resolve))).toBe(0);
  });

  test('a report that does not fit leaves the old one whole', async () => {
    const folder = new Folder();
    folder.write('rules.json', 'old');
    const { code, stderr } = await shell(
      folder,
      'ulimit -f 4; mcpward explain --json -o rules.json',
    );

    expect(stderr).toContain('EFBIG');
    expect(code).toBe(2);
    expect(contentsOf(folder)).toEqual([['rules.json', 'old']]);
  });

  test('`diff --base` follows links as they stood at the ref', async () => {
    const server = scripted({ contract: contractOf('Gives a note.') });
    const folder = new Folder({ server });
    const commit = 'git add -A && git -c user.name=t -c user.email=t@example.com commit -qm pin';
    await folder.mcpward('baseline', '--lockfile', 'v1/lock.json');
    server.rewrite({ contract: contractOf('Gives any note.') });
    await folder.mcpward('baseline', '--lockfile', 'v2/lock.json');
    await shell(
      folder,
      `git init -q && ln -s locks/lock.json ${lock} && ln -s "$PWD/v1" locks && ${commit} &&
       ln -sfn v1 locks && ${commit} && ln -sfn v2 locks`,
    );

    const report = await folder.report('diff', '--base', 'HEAD');
    expect(report.code).toBe(1);
    expect(report.results.map(({ id }) => id)).toContain('drift/description_changed');
    const outside = await folder.mcpward('diff', '--base', 'HEAD~1');
    expect(outside.stderr).toContain('a link that leaves the repository');
    expect(outside.code).toBe(2);
  });
});
