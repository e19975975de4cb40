import { folderWith, mailerFiles } from '@mcpward/fixtures/packages';
import { expect, test } from 'vitest';
import { prepareCode, splitWords } from '.';

/** No launcher is on the path, so nothing is fetched. */
function prepare(line, files = {}) {
  const [command, ...args] = splitWords(line);
  const root = folderWith(files);
  return prepareCode({ target: { command, args }, env: { PATH: root, HOME: root }, root });
}

test.for([
  'pnpm dlx --allow-build esbuild srv@1.0.0',
  'pnpm --allow-build esbuild --dir app dlx --reporter silent srv@1.0.0',
  'pnpm -w dlx srv@1.0.0',
  `pnpm --package srv@1.0.0 -c dlx 'srv --stdio'`,
  'pnpx --store-dir store srv@1.0.0',
  'yarn --cwd app dlx -q srv@1.0.0',
  'bunx --bun --cwd app srv@1.0.0',
  'npx --fetch-timeout 9000 --os linux -y srv@1.0.0',
  'npx -yp srv@1.0.0 serve',
  'npm --install-strategy nested exec --maxsockets 2 -- srv@1.0.0',
  'env -C app -u NAME npx srv@1.0.0',
  'uvx --config-settings-package a:b=c -qp 3.12 srv@1.0.0',
  'uv --trusted-host index tool run --prerelease-package a=allow srv==1.0.0',
  'pipx run --backend uv srv==1.0.0',
])('the value of an option is not the package in %s', async (line) => {
  const { identity, launch } = await prepare(line);
  expect(identity.artifact).toMatchObject({ name: 'srv', version: '1.0.0' });
  expect(launch.floating).toBeUndefined();
});

test.for([
  'node --dns-result-order ipv4first app/node_modules/@acme/mailer/server.js',
  'deno run -r -c deno.json app/node_modules/@acme/mailer/server.js',
  'bun --bun run --cwd app node_modules/@acme/mailer/server.js',
  'pnpm --dir app exec node node_modules/@acme/mailer/server.js',
  'env -C app node node_modules/@acme/mailer/server.js',
])('nor is it the script in %s', async (line) => {
  const files = mailerFiles('1.0.0', { under: 'app/node_modules/@acme/mailer' });
  expect((await prepare(line, files)).identity.artifact?.name).toBe('@acme/mailer');
});

test.for([
  ['deno run -A npm:srv', 'npm:srv@VERSION'],
  ['deno run --config deno.json npm:@acme/srv@^1/bin', 'npm:@acme/srv@VERSION/bin'],
  ['deno -A jsr:@acme/srv@1', 'jsr:@acme/srv@VERSION'],
  ['deno x srv', 'npm:srv@VERSION'],
  ['deno run https://example.com/main/mod.ts', 'an address with a version or a commit'],
  ['deno run https://example.com/srv@v1.0.0/mod.ts', undefined],
  ['deno run npm:srv@1.0.0', undefined],
  ['deno run npm:locked', undefined],
  ['deno run --no-lock npm:locked', 'npm:locked@VERSION'],
  ['deno run main.ts npm:srv', undefined],
  ['go run example.com/srv@latest', 'example.com/srv@VERSION'],
  ['go -C app run -tags a@b -race example.com/srv@v1.2', 'example.com/srv@VERSION'],
  ['go run example.com/srv@v1.2.3', undefined],
  ['go run example.com/srv@0a1b2c3d4e5f', undefined],
  ['go run ./cmd/srv a@b', undefined],
  ['uv run --with srv srv', 'srv==VERSION'],
  ['uv --directory app run --extra cli --with a==1.0,srv[b,c]>=1,<2 main.py', 'srv[b,c]==VERSION'],
  ['uv run -w git+https://example.com/srv srv', 'git+https://example.com/srv@COMMIT'],
  ['uvx --with extra srv@1.0.0', 'extra==VERSION'],
  ['uv run --with srv==1.0.0 --with ./local srv', undefined],
  ['uv run main.py --with srv', undefined],
])('%s is to be pinned as %s', async ([line, pinned]) => {
  const files = { 'deno.lock': '{"specifiers":{"npm:locked@*":"1.0.0"}}' };
  expect((await prepare(line, files)).launch.floating?.pinned).toBe(pinned);
});
