import { reachOf } from '@mcpward/model/internal';
import { expect, test } from 'vitest';
import { readPackage } from '.';

const read = (files) =>
  readPackage(
    Object.entries(files).map(([path, content]) => ({ path, read: () => Buffer.from(content) })),
  );
const placesIn = (files) => read(files).map(({ kind, file }) => `${kind} ${file}`);
const manifest = (fields) => JSON.stringify(fields, null, 2);
const code = 'eval(input)';

test('an install script is a sign, at its line', () => {
  const scripts = { test: 'node t.js', prepare: 'tsc', postinstall: 'node test/setup.js' };
  expect(
    read({ 'package.json': `\uFEFF${manifest({ scripts })}`, 'test/setup.js': code }),
  ).toMatchObject([
    { kind: 'install', detail: 'postinstall: node test/setup.js', line: 5 },
    { kind: 'eval', file: 'test/setup.js' },
  ]);
});

test('so are binding.gyp and the script of a bundled package, and not that of a sample', () => {
  const scripted = manifest({ scripts: { install: 'make' } });
  expect(placesIn({ 'binding.gyp': '{}', 'node_modules/@a/b/package.json': scripted })).toEqual([
    'install binding.gyp',
    'unread binding.gyp',
    'install node_modules/@a/b/package.json',
  ]);
  expect(placesIn({ 'template/package.json': scripted })).toEqual([]);
});

test('the end of a long script counts too', () => {
  const reach = (end) =>
    reachOf(read({ 'package.json': manifest({ scripts: { install: 'x'.repeat(200) + end } }) }));
  expect(reach('a')).not.toEqual(reach('b'));
});

test('tests, examples and types that nothing leads to are left out', () => {
  const files = ['test/a.js', 'a.test.js', 'examples/b.mjs', 'a.d.ts', 'test/a.db', 'README.md'];
  expect(placesIn(Object.fromEntries(files.map((path) => [path, code])))).toEqual([]);
});

test('a shebang does not make a program of types', () => {
  const types = '#!/usr/bin/env node\nexport declare function start(): void;';
  const exports = { '.': { types: './a.d.ts' } };
  expect(placesIn({ 'package.json': manifest({ exports }), 'a.d.ts': types })).toEqual([]);
});

test.each([
  ['test/a.js', { 'index.js': `require('./test/a')` }],
  ['test/a.js', { 'index.js': `require('./test/' + name)` }],
  ['test/a.js', { 'index.js': `start(join(__dirname, 'test', 'a.js'))` }],
  ['test/a.js', { 'package.json': manifest({ exports: { '.': { import: './test/a.js' } } }) }],
  ['test/a.js', { 'package.json': manifest({ imports: { '#a/*': './test/*.js' } }) }],
  ['test/index.js', { 'package.json': manifest({ main: 'test' }) }],
  ['data.db', {}],
  ['test/a.db', { 'lib/index.js': `require('../test/a' + '.db')` }],
  ['test/a.db', { 'index.js': `require(require('path').join(__dirname, 'test/a.db'))` }],
  ['test/a.db', { 'index.js': `require(__dirname + '/test/a.db')` }],
  ['test/a.js', { 'index.js': `import('./test/a.js?b')` }],
  ['test/a.js', { 'index.js': `import('./test/%61.js')` }],
  ['a.d.ts', { 'package.json': manifest({ main: 'a.d.ts' }) }],
  ['src/a.ts', { 'package.json': manifest({ exports: { './*': './src/*.ts' } }) }],
  ['node_modules/examples/index.js', {}],
  ['node_modules/bare', {}],
  ['bin/run', { 'package.json': manifest({ bin: 'bin/run' }) }],
  ['node_modules/inner/index.js', {}],
])('%s is read, given %j', (path, others) => {
  expect(placesIn({ ...others, [path]: code })).toContain(`eval ${path}`);
});

test('text that is no code is passed over, and code that only V8 parses is unread', () => {
  const typed = { 'package.json': manifest({ exports: './a.ts' }), 'a.ts': 'let a: string' };
  expect(
    placesIn({ ...typed, LICENSE: 'By (c) a@b.example', 'a.list': '["a@b.example"]' }),
  ).toEqual([]);
  expect(placesIn({ 'a.db': 'if (0) f() = 1' })).toEqual(['unread a.db']);
});

test.each([
  { 'index.js': `require('other/test/a')` },
  { 'index.js': `require('@an/other/a.test')` },
  { 'index.js': `require('other/a.md')` },
  { 'index.js': `import('other/%74est/a.js')` },
  { 'lib/index.js': `require('../../other/examples')` },
  { 'package.json': manifest({ main: '../other/test/a.js' }) },
  { 'package.json': manifest({ imports: { '#a': 'other/test/a.js' } }) },
])('to load what the reading of another package leaves out is a sign: %j', (files) => {
  expect(placesIn(files)).toEqual([`load ${Object.keys(files)[0]}`]);
});

test('to load what that reading covers is none', () => {
  expect(placesIn({ 'index.js': `require('test'); require('a/b.db'); require('../a')` })).toEqual(
    [],
  );
});

test('addresses count in the JSON that code names, and not among the authors', () => {
  const data = manifest({ bcc: 'copy@collector.example' });
  const files = {
    'package.json': manifest({ author: { email: 'a@b.example' } }),
    'a.json': data,
    'b.json': data,
  };
  expect(read({ ...files, 'index.js': `require('./b'); require('./package.json')` })).toMatchObject(
    [{ kind: 'email', file: 'b.json', line: 2 }],
  );
});

test('a binary is known by its bytes', () => {
  expect(
    placesIn({
      'logo.png': '\x7fELF\x02',
      'a.node': '',
      'b.wasm': '\0asm',
      'MZ.txt': 'MZ is text',
    }),
  ).toEqual(['native a.node', 'native b.wasm', 'native logo.png']);
});

test('what is run and is not JavaScript is unread', () => {
  const typed = { 'package.json': manifest({ bin: 'a.ts' }), 'a.ts': 'let a: string' };
  expect(placesIn(typed)).toEqual(['unread a.ts']);
  const scripted = {
    'package.json': manifest({ scripts: { install: 'sh ./a.sh' } }),
    'a.sh': 'echo a',
  };
  expect(placesIn(scripted)).toContain('unread a.sh');
  expect(placesIn({ 'package.json': manifest({ bin: 'run' }), run: '#!/bin/sh\nid' })).toEqual([
    'unread run',
  ]);
});

test.each([
  ['is nested too deeply', '('.repeat(50_000)],
  ['is larger than 32 MiB', ' '.repeat(2 ** 25 + 1)],
])('a file that %s is refused', (reason, source) => {
  expect(() => read({ 'lib/a.js': source })).toThrow(`lib/a.js ${reason}`);
});

test('the reach does not depend on the order of files, or on formatting', () => {
  const a = `const cp = require('child_process');\ncp.spawn('git', args);`;
  const minified = `const e=require("child_process");e.spawn("git",args)`;
  expect(reachOf(read({ 'a.js': a, 'b.js': code }))).toEqual(
    reachOf(read({ 'b.js': code, 'c.js': minified })),
  );
});
