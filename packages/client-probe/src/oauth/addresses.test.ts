import { isResourceOf } from '@mcpward/model';
import { expect, it } from 'vitest';
import { inertAddress, safeAddress } from './addresses';

const remote = new URL('https://notes.example/team/mcp');

it.each([
  ['http://id.example/', 'not an https URL'],
  ['http://127.0.0.1.id.example/', 'not an https URL'],
  ['vscode://id.example/', 'not an https URL'],
  [7, 'not an https URL'],
  ['https://id.example@other.example/', 'no plain host name'],
  ['https://a$(b).example/', 'no plain host name'],
  ['http://localhost:8080/', 'on this machine'],
  ['https://0x7f.1/', 'on this machine'],
  ['https://[::1]/', 'on this machine'],
])('refuses %s from a remote server', (address, fault) => {
  expect(() => safeAddress(address, 'It', remote)).toThrow(fault);
});

it('spells any address in inert characters, and keeps its meaning', () => {
  for (let code = 1; code < 256; code++) {
    const character = String.fromCharCode(code);
    const url = new URL(`https://id.example/a${character}b?c=d${character}e`);
    const inert = inertAddress(url);
    expect(inert).toMatch(/^https:\/\/[\w.~/?&=%+-]+$/);
    expect([...new URL(inert).searchParams]).toEqual([...url.searchParams]);
  }
});

it.each([
  ['https://notes.example', true],
  ['https://NOTES.example:443/team/', true],
  ['https://notes.example/team/mcp/', true],
  ['https://notes.example/tea', false],
  ['https://notes.example/team/mcp/more', false],
  ['https://notes.example:444', false],
  ['http://notes.example', false],
  ['https://notes.exam', false],
  ['notes.example', false],
])('takes the resource %s for the server: %s', (resource, expected) => {
  expect(isResourceOf(resource, remote)).toBe(expected);
});
