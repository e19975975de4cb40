import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';

const { customManagers } = JSON.parse(
  readFileSync(new URL('../examples/renovate.json', import.meta.url), 'utf8'),
);

/** As Renovate's regex manager does it: each pattern by itself, over the whole file. */
function extract(file, text) {
  return customManagers
    .filter(({ managerFilePatterns }) =>
      managerFilePatterns.some((each) => new RegExp(each.slice(1, -1)).test(file)),
    )
    .flatMap(({ matchStrings, datasourceTemplate }) =>
      matchStrings
        .flatMap((pattern) => [...text.matchAll(new RegExp(pattern, 'g'))])
        .map(({ groups }) => `${datasourceTemplate} ${groups.depName} ${groups.currentValue}`),
    )
    .sort();
}

const servers = {
  scoped: { command: 'npx', args: ['-y', '@example/files@2025.11.25', '.'] },
  plain: { command: 'npx', args: ['notes-mcp@1.2.3-beta.1'] },
  flagged: { args: ['--yes', '--package=books-mcp@0.4.0', 'books'], command: 'npx' },
  floating: { command: 'npx', args: ['-y', 'films-mcp@latest'] },
  python: { command: 'uvx', args: ['time-mcp@1.0.0'] },
  extras: { command: 'uvx', args: ['--from', 'git-mcp[cli]==2.1', 'git-mcp'] },
  image: {
    command: 'docker',
    args: ['run', '-i', '-v', 'data:/data', 'ghcr.io/example/mcp:v1.4.0'],
  },
  hosted: { url: 'https://mcp.example.com/v1:2', headers: { From: 'ops@10.0.0.1' } },
};

it.each([
  ['.mcp.json', JSON.stringify({ mcpServers: servers }, null, 2)],
  ['.vscode/mcp.json', JSON.stringify({ servers })],
  ['mcpward.yaml', stringify({ servers }).replaceAll('\n', '\r\n')],
  [
    'app/mcpward.yml',
    stringify({ servers }, { collectionStyle: 'flow', flowCollectionPadding: false }),
  ],
])('finds each exact version in %s, once and in its own registry', (file, text) => {
  expect(extract(file, text)).toEqual([
    'docker ghcr.io/example/mcp v1.4.0',
    'npm @example/files 2025.11.25',
    'npm books-mcp 0.4.0',
    'npm notes-mcp 1.2.3-beta.1',
    'pypi git-mcp 2.1',
    'pypi time-mcp 1.0.0',
  ]);
  expect(extract('mcpward.lock.json', text)).toEqual([]);
});

it('has no look-around or back-reference, which RE2 would refuse', () => {
  for (const pattern of customManagers.flatMap(({ matchStrings }) => matchStrings))
    expect(pattern).not.toMatch(/\(\?<?[=!]|\\[1-9k]/);
});
