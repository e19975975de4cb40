import { join } from 'node:path';
import { folderWith } from '@mcpward/fixtures/packages';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isClientConfig, readClientConfig } from '..';
import { expandVariables } from '@mcpward/secrets/variables';

const name = 'io.github.acme/mailer';
const npm = {
  registryType: 'npm',
  identifier: '@acme/mailer',
  version: '1.2.3',
  transport: { type: 'stdio' },
};

/** The settings as the server would get them, or else the error. */
async function read(members, env = {}, wrap = JSON.stringify) {
  const root = folderWith({ 'server.json': wrap({ name, ...members }) });
  const file = join(root, 'server.json');
  expect(await isClientConfig(file)).toBe(true);
  const [entry] = await readClientConfig(file, { env, home: root });
  expect(entry.name).toBe(name);
  if (entry.kind === 'unreadable') return `${entry.error.message} ${entry.error.remedy}`;
  const variables = {
    valueOf: (key) => ({ ...env, ...entry.variables })[key],
    onUse: () => undefined,
    onMissing: (key) => `<${key}>`,
  };
  return JSON.parse(JSON.stringify(entry.server), (_, value) =>
    typeof value === 'string' ? expandVariables(value, variables) : value,
  );
}

const readPackage = (members, env = {}) => read({ packages: [{ ...npm, ...members }] }, env);
const lineOf = ({ command, args }) => [command, ...args].join(' ');

test.each([
  [{}, 'npx -y @acme/mailer@1.2.3'],
  [
    { runtimeHint: 'sh', runtimeArguments: [{ type: 'positional', value: '-y' }] },
    'npx -y @acme/mailer@1.2.3',
  ],
  [
    { registryBaseUrl: 'https://npm.acme.example' },
    'npx -y --registry=https://npm.acme.example/ @acme/mailer@1.2.3',
  ],
  [
    { registryType: 'pypi', identifier: 'mailer', registryBaseUrl: 'https://pypi.org' },
    'uvx mailer@1.2.3',
  ],
  [
    { registryType: 'nuget', identifier: 'Mailer', packageArguments: [{ value: 'mcp' }] },
    'dnx --yes Mailer@1.2.3 -- mcp',
  ],
  [
    {
      registryType: 'oci',
      identifier: 'acme/mailer',
      environmentVariables: [{ name: 'A', value: '1' }],
    },
    'docker run -i --rm -e A acme/mailer:1.2.3',
  ],
  [
    { registryType: 'oci', identifier: 'images.example/mailer:2' },
    'docker run -i --rm images.example/mailer:2',
  ],
])('the package %j is started by %s', async (members, line) => {
  expect(lineOf(await readPackage(members))).toBe(line);
});

test('only an npm package has to claim the name', async () => {
  expect((await readPackage({})).mcpName).toBe(name);
  expect((await readPackage({ registryType: 'pypi', identifier: 'a' })).mcpName).toBeUndefined();
});

test("the older keys, the API's wrapper and a BOM give the same server", async () => {
  const old = { registry_type: 'npm', identifier: '@acme/mailer', version: '1.2.3' };
  const wrap = (server) => `\uFEFF${JSON.stringify({ server, _meta: {} })}`;
  expect(lineOf(await read({ packages: [old] }, {}, wrap))).toBe(lineOf(await readPackage({})));
});

test('arguments take an answer, then a default, and are left out if optional', async () => {
  const packageArguments = [
    { type: 'positional', valueHint: 'folder', isRequired: true },
    { type: 'named', name: '--mode', default: 'local' },
    { type: 'named', name: '--port', format: 'number' },
    { type: 'named', name: '--stdio' },
    { type: 'named', name: '--quiet', format: 'boolean', default: 'true' },
    { type: 'named', name: '--debug', format: 'boolean', default: 'false' },
    {
      type: 'named',
      name: '--db',
      value: 'db://{host}/{x}',
      variables: { host: { default: 'h' } },
    },
  ];
  expect(await readPackage({ packageArguments })).toContain('Set MCPWARD_INPUT_FOLDER.');
  expect(lineOf(await readPackage({ packageArguments }, { MCPWARD_INPUT_FOLDER: 'docs' }))).toMatch(
    /1\.2\.3 docs --mode local --stdio --quiet --db db:\/\/h\/\{x\}$/,
  );
});

test('a variable is taken by its name, unless it is a well-known credential', async () => {
  const environmentVariables = [
    { name: 'MAIL_KEY', isRequired: true },
    { name: 'GITHUB_TOKEN' },
    { name: 'LEVEL', default: 'info' },
  ];
  expect(await readPackage({ environmentVariables })).toContain('Set MAIL_KEY.');
  const env = { MAIL_KEY: 'k', GITHUB_TOKEN: 'for-ci' };
  expect((await readPackage({ environmentVariables }, env)).env).toEqual({
    MAIL_KEY: 'k',
    LEVEL: 'info',
  });
  const given = { ...env, MCPWARD_INPUT_GITHUB_TOKEN: 'own' };
  expect((await readPackage({ environmentVariables }, given)).env.GITHUB_TOKEN).toBe('own');
});

test('a remote is used where no package can be started', async () => {
  const header = {
    name: 'Authorization',
    isRequired: true,
    value: 'Bearer {token}',
    variables: { token: {} },
  };
  const members = {
    packages: [{ registryType: 'mcpb' }, { ...npm, transport: { type: 'streamable-http' } }],
    remotes: [
      {
        type: 'sse',
        url: 'https://{team}.acme.example/sse',
        variables: { team: { default: 'a' } },
        headers: [header],
      },
    ],
  };
  expect(await read(members, { MCPWARD_INPUT_TOKEN: 't' })).toEqual({
    transport: 'sse',
    url: 'https://a.acme.example/sse',
    headers: { Authorization: 'Bearer t' },
  });
  expect(await read(members, { token: 't' })).toContain('Set MCPWARD_INPUT_TOKEN.');
});

test.each([
  [{ identifier: '--call=id' }, 'is not a package and an exact version'],
  [{ version: '^1.0.0' }, 'is not a package and an exact version'],
  [{ registryType: 'cargo' }, 'neither a remote nor a stdio package'],
  [{ packageArguments: {} }, '"packageArguments" is not a list'],
  [{ environmentVariables: [{ name: 'NODE_OPTIONS', value: '-r ./a' }] }, 'it sets NODE_OPTIONS'],
  [
    { runtimeArguments: [{ type: 'named', name: '--node-options', value: '-r ./a' }] },
    'it gives npx --node-options',
  ],
])('%j is refused', async (members, reason) => {
  expect(await readPackage(members)).toContain(reason);
});

test("no text of the publisher's reads the environment", async () => {
  const text = fc
    .array(fc.constantFrom('$', '{', '}', 'SECRET', '${SECRET}', '{v}'), { maxLength: 5 })
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(text, text, async (value, fallback) => {
      const input = { name: 'A', value, variables: { v: { default: fallback } } };
      const server = await readPackage(
        { packageArguments: [input], environmentVariables: [input] },
        { SECRET: 'leaked' },
      );
      expect(JSON.stringify(server)).not.toContain('leaked');
    }),
    { seed: 1, numRuns: 60 },
  );
});
