import { expect, test } from 'vitest';
import { normalizeEndpoint } from './endpoint';

test.each([
  ['HTTPS://me:p@ss@Example.COM:443/Mcp/?b=2&a=1&a=3#part', 'https://example.com/Mcp?a&b'],
  ['http://[::1]:8080', 'http://[::1]:8080'],
  ['https://bücher.example/mcp', 'https://xn--bcher-kva.example/mcp'],
  ['http://LOCALHOST:${Port}/mcp?key=${KEY}', 'http://localhost:${Port}/mcp?key'],
  ['https://${USER}:${PASSWORD}@${Host}/${Path}', 'https://${Host}/${Path}'],
  ['${URL}', '${URL}'],
  ['${BASE}/mcp?key=secret', '${BASE}/mcp?key'],
  ['${URL:-https://me:secret@example.com/mcp?key=secret}', '${URL:-https://example.com/mcp?key}'],
  [
    'https://example.com/customer-support-server-v2/mcp',
    'https://example.com/customer-support-server-v2/mcp',
  ],
  ['https://example.com/a\\b', 'https://example.com/a/b'],
  ['https://other.example\\@example.com/mcp', 'https://other.example/@example.com/mcp'],
])('%s is pinned as %s', (url, endpoint) => {
  expect(normalizeEndpoint(url)).toBe(endpoint);
});

test.each([
  '3f2b8c1e-9d4a-4e7b-8a6f-0c5d2e9b7a41',
  'Zk9xT2pRbVd4c0E3TGs1dg',
  'QwErTyUiOpAsDfGhJkLzXcVbNm',
])('a key such as %s in the path is hidden, and a change to it still shows', (key) => {
  const endpoint = normalizeEndpoint(`https://example.com/s/${key}/mcp`);
  expect(endpoint).toMatch(/^https:\/\/example\.com\/s\/\{sha256:[\da-f]{16}\}\/mcp$/);
  expect(normalizeEndpoint(`https://example.com/s/${key}x/mcp`)).not.toBe(endpoint);
});
