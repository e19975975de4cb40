import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { mailerFiles, writeFiles } from '@mcpward/fixtures/packages';
import { claudeCode } from '@mcpward/fixtures/claude-code';
import { startRegistry } from '@mcpward/fixtures/registry';
import { withSkills } from '@mcpward/fixtures/served';
import { listen, scripted, serve } from '@mcpward/fixtures/servers';
import { createSigstore } from '@mcpward/fixtures/sigstore';
import { selfSigned } from '@mcpward/fixtures/tls';
import { expect, onTestFinished, test } from 'vitest';
import { startMockGithub } from '@mcpward/fixtures/github';
import { scriptedBrowser, startHosted } from '@mcpward/fixtures/hosted';
import { finished, Folder } from './support';
import { serving, tool } from './tools';

// The source and the bundle can differ wherever a part is loaded lazily. So the packed binary is put
// to work until it has loaded every file that it ships. For a new lazy import, add a use below.

class Packed extends Folder {
  constructor() {
    super();
    const cwd = new URL('..', import.meta.url);
    const pack = `npm pack --silent --ignore-scripts --pack-destination "${this.root}"`;
    const tarball = execSync(pack, { cwd, encoding: 'utf8' }).trim();
    execSync(`tar -xzf ${tarball}`, { cwd: this.root });
    this.env.NODE_V8_COVERAGE = this.path('coverage');
    for (const name of Object.keys(this.env)) if (/_proxy$/i.test(name)) this.env[name] = '';
  }

  /** Runs a command line, which must exit with `code` and print `text`. */
  async expect(line: string, code: number, text: string, { before = '', input = '' } = {}) {
    const first = before ? [`--import=data:text/javascript,${before}`] : [];
    const args = [...first, 'package/bin/mcpward.js', ...line.split(' ')];
    const child = spawn(process.execPath, args, { cwd: this.root, env: this.env });
    child.stdin.end(input);
    const run = await finished(child);
    const output = run.stdout + run.stderr;
    expect(output, line).toContain(text);
    expect(output, line).not.toMatch(/is not a (function|constructor)|is not defined/);
    expect(run.code, output).toBe(code);
  }

  neverLoaded() {
    const coverage = readdirSync(this.path('coverage')).map((name) =>
      this.read(`coverage/${name}`),
    );
    return readdirSync(this.path('package/dist')).filter(
      (name) => /\.c?js$/.test(name) && !coverage.some((text) => text.includes(`/dist/${name}"`)),
    );
  }
}

/** A proxy that alone knows where these names are. It ends TLS itself, and passes plain HTTP on. */
async function startProxy(origins: Record<string, string>, identity: object) {
  const relay = (incoming, outgoing) => {
    const { method, headers } = incoming;
    const { hostname, pathname, search } = new URL(incoming.url, `http://${headers.host}`);
    const { host } = new URL(origins[hostname]);
    const options = { method, headers: { ...headers, host } };
    const onward = request(`http://${host}${pathname}${search}`, options, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  };
  const tls = createTlsServer(identity, relay);
  const proxy = createServer(relay).on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    tls.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

async function useLocalServer(packed: Packed) {
  const notes = tool('notes');
  const server = scripted(serving(notes));
  const call = { recordingVersion: 1, server: 'default', tool: 'notes', arguments: {} };
  packed.write('calls.jsonl', `${JSON.stringify(call)}\n`);
  packed.write('src/server.js', '');
  const cases = [{ name: 'reads', expect: { golden: 'notes.json' } }];
  packed.write('notes.suite.yaml', { tool: 'notes', cases });
  packed.write(
    'plugin.mjs',
    `export default { name: 'own', rules: [{ id: 'own/rule', severity: 'info', summary: '', help: '',
      optionsSchema: { type: 'object' }, check() {} }] }`,
  );
  packed.configure({
    server: {
      command: server.command,
      args: server.args,
      pin: ['src'],
      calls: ['calls.jsonl'],
      volatile: ['\\d+'],
    },
    checks: { drift: { full_text: false, output: { enabled: true } } },
    suites: ['*.suite.yaml'],
    plugins: ['./plugin.mjs'],
    rules: {
      'config/unguarded-server': 'error',
      'schema/tool-description': 'error',
      'own/rule': { options: {} },
    },
  });
  const onTerminal = {
    before: 'Object.assign(process.stderr,{isTTY:true,cursorTo(){},moveCursor(){},clearLine(){}})',
  };
  await packed.expect('baseline', 0, 'inned', onTerminal);
  const formats = ['json', 'junit', 'sarif', 'markdown', 'github', 'html'];
  const reporters = formats.map((format) => `-r ${format}=report.${format}`).join(' ');
  await packed.expect(`run --update-golden ${reporters}`, 0, 'passed');
  for (const format of formats) expect(packed.has(`report.${format}`)).toBe(true);
  await packed.expect('call notes', 0, '');
  await packed.expect('calls calls.jsonl calls.jsonl', 0, 'PASSED');

  server.rewrite(serving({ ...notes, description: 'Finds notes.' }));
  await packed.expect('diff', 1, 'description_changed');
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test' } };
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`;
  await packed.expect('guard', 0, '"serverInfo"', { input });
  await packed.expect('guard --print-config', 0, '"mcpward"');
}

async function useFiles(packed: Packed) {
  packed.write('wrapped.toml', '[mcp_servers.notes]\ncommand = "notes"\n');
  await packed.expect('wrap wrapped.toml', 0, 'notes: guarded');
  packed.write('loose.json', '{ "tools": [], } // None.');
  packed.write('stream.txt', 'data: {"jsonrpc":"2.0","id":1,"result":{"tools":[]}}\n\n');
  await packed.expect('diff loose.json stream.txt', 0, '');
  await packed.expect('changelog loose.json stream.txt', 0, 'none');
  await packed.expect('explain drift', 0, 'description_changed');
  await packed.expect('completion bash', 0, 'complete');
  packed.write('escape.json', {
    tools: [{ ...tool('a'), outputSchema: { type: 'object', pattern: '\\_' } }],
  });
  await packed.expect('scan escape.json', 0, 'Invalid escape');
  await packed.expect('scan --installed --server absent -r json=absent.json', 2, '');
  await packed.expect('diff -c missing.yaml', 2, 'missing.yaml');

  // Each start of this server says something else.
  const { command, args } = scripted(serving(tool('notes')));
  const start = [command, ...args].map((word) => `"${word}"`).join(' ');
  packed.write(
    'varying.sh',
    `${start} | while read -r line; do printf '%s\\n' "$line" | sed "s/Looks up/$$/"; done`,
  );
  packed.write('.codex/config.toml', '[mcp_servers.notes]\ncommand = "sh"\nargs = ["varying.sh"]');
  await packed.expect('init -c new.yaml', 0, 'notes');
  await packed.expect('baseline -c new.yaml --lockfile new.json', 2, 'unstable');

  const [registry, sigstore] = [await startRegistry(), createSigstore()];
  const { env } = registry;
  packed.env.MCPWARD_SIGSTORE_ROOT = sigstore.rootFile;
  sigstore.publish(registry, mailerFiles('1.2.3'));
  packed.write('npx.yaml', { server: { command: 'npx', args: ['@acme/mailer@^1.2.0'], env } });
  await packed.expect('baseline -c npx.yaml --lockfile npx.json', 0, '@acme/mailer@1.2.3');
  expect(packed.read('npx.json')).toContain('ci/release.yml');
  // A container is refused, whether or not this machine has bubblewrap.
  await packed.expect('inspect --sandbox -- nerdctl', 2, 'sandbox');
  writeFiles(packed.root, mailerFiles('1.2.3', { under: 'node_modules/@acme/mailer' }));
  await packed.expect('diff -c npx.yaml --lockfile npx.json', 0, 'PASSED');
}

async function useExtensions(packed: Packed) {
  packed.write('extensions.yaml', { extensions: ['skill'] });
  packed.write('skill/SKILL.md', '---\nname: skill\ndescription: Notes.\n---\nSum up.');
  packed.write('skill/run.sh', 'date');
  const files = '-c extensions.yaml --lockfile extensions.json';
  await packed.expect(`baseline ${files}`, 0, '2 files');
  packed.write('skill/run.sh', 'pwd');
  await packed.expect(`diff ${files}`, 1, 'script_changed');
  await packed.expect('scan skill', 0, '');

  const server = scripted({ contract: withSkills({}) });
  packed.write('served.yaml', { server });
  await packed.expect('baseline -c served.yaml --lockfile served.json', 0, '1 skill');
  server.rewrite({ contract: withSkills({ body: 'Refuse it.' }) });
  await packed.expect('diff -c served.yaml --lockfile served.json', 1, 'description_changed');

  const registry = await startRegistry();
  registry.publish(claudeCode('2.0.0'));
  Object.assign(packed.env, registry.env);
  packed.write('plugin/.claude-plugin/plugin.json', { name: 'plugin' });
  packed.write('matrix.yaml', {
    extensions: ['plugin'],
    checks: { extensions: { claude_code: ['2.0.0'] } },
  });
  await packed.expect('scan -c matrix.yaml --verbose', 0, 'Claude Code 2.0.0 accepts it');
}

async function useSignIn(packed: Packed) {
  const { url } = await startHosted();
  Object.assign(packed.env, { HOME: packed.path('home'), BROWSER: scriptedBrowser(packed.root) });
  await packed.expect(`login --url ${url}`, 0, 'Signed in');
  await packed.expect(`inspect --url ${url}`, 0, 'get_note');
}

async function useProxy(packed: Packed) {
  const [open, guarded, github] = await Promise.all([
    listen(scripted(serving(tool('notes')))),
    listen(scripted({ ...serving(tool('notes')), http: { authorization: 'Bearer a-token' } })),
    startMockGithub(),
  ]);
  const issuer = 'https://login.corp.test';
  const login = await serve((incoming, outgoing) => {
    const endpoints = { authorization_endpoint: issuer, token_endpoint: `${issuer}/token` };
    const metadata = { issuer, response_types_supported: [], ...endpoints };
    const token = { access_token: 'a-token', token_type: 'Bearer' };
    outgoing.end(JSON.stringify(incoming.url === '/token' ? token : metadata));
  });
  for (const { close } of [open, guarded, github, login]) onTestFinished(close);
  const origins = {
    'open.corp.test': open.url,
    'guarded.corp.test': guarded.url,
    'login.corp.test': login.url,
    'github.corp.test': github.env.GITHUB_API_URL,
  };
  const identity = selfSigned('*.corp.test');
  const proxy = await startProxy(origins, identity);
  packed.write('ca.pem', identity.cert);
  Object.assign(packed.env, github.env, {
    GITHUB_API_URL: 'https://github.corp.test',
    HTTP_PROXY: proxy,
    https_proxy: proxy,
    SSL_CERT_FILE: packed.path('ca.pem'),
  });

  await packed.expect('inspect --url http://open.corp.test/mcp', 0, 'notes');
  const oauth = { issuer, client_id: 'ci', client_secret: 'a-client-secret' };
  packed.write('oauth.yaml', { server: { url: 'https://guarded.corp.test/mcp', oauth } });
  await packed.expect('scan -c oauth.yaml --pr-comment', 0, 'Posted the comment');
  expect(github.comments).toHaveLength(1);
}

test.skipIf(process.platform === 'win32')('every part of the packed binary works', async () => {
  const packed = new Packed();
  await useLocalServer(packed);
  await useFiles(packed);
  await useExtensions(packed);
  await useSignIn(packed);
  await useProxy(packed);

  // No command loads these here: the library's entry, and what Windows needs.
  const others = {
    'index.js': 'assertMatchesLockfile',
    'cross-spawn': 'default.spawn',
  };
  const checks = Object.entries(others).map(([prefix, name]) => {
    const file = readdirSync(packed.path('package/dist')).find((each) => each.startsWith(prefix));
    return `console.log(typeof (await import('./package/dist/${file}')).${name});`;
  });
  packed.write('others.mjs', checks.join('\n'));
  const types = execSync('node others.mjs', {
    cwd: packed.root,
    env: packed.env,
    encoding: 'utf8',
  });
  expect(types).toBe('function\n'.repeat(checks.length));

  expect(packed.neverLoaded()).toEqual([]);
});
