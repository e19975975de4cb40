import { expect, test } from 'vitest';
import { proxyFor } from './proxy';

const proxy = 'http://proxy.test:3128';

test.for<[string, string, boolean]>([
  ['corp.test', 'http://corp.test', true],
  ['corp.test', 'http://a.b.corp.test', true],
  ['.corp.test', 'http://corp.test', true],
  ['*.corp.test', 'http://a.corp.test', true],
  ['CORP.Test.', 'http://a.corp.test', true],
  ['corp.test', 'http://corp.test.', true],
  ['corp.test', 'http://notcorp.test', false],
  ['a.test, b.test c.test', 'http://c.test', true],
  ['*', 'http://a.test', true],
  [', ,.', 'http://a.test', false],
  ['corp.test:443', 'https://a.corp.test', true],
  ['corp.test:8080', 'http://corp.test', false],
  ['192.0.2.1', 'http://192.0.2.1:81', true],
  ['2.1', 'http://192.0.2.1', false],
  ['192.0.2.0/25', 'http://192.0.2.127', true],
  ['192.0.2.0/25', 'http://192.0.2.128', false],
  ['192.0.2.0/99', 'http://192.0.2.0', false],
  ['::1', 'http://[::1]:81', true],
  ['[::1]:81', 'http://[::1]:82', false],
  ['2001:db8::/32', 'http://[2001:db8::5]', true],
])('NO_PROXY=%s exempts %s: %s', ([NO_PROXY, url, isExempt]) => {
  expect(proxyFor(new URL(url), { ALL_PROXY: proxy, NO_PROXY })).toBe(isExempt ? undefined : proxy);
});

test('lower case comes first, and a proxy with no scheme is plain http', () => {
  const env = { https_proxy: 'proxy.test:3128', HTTPS_PROXY: 'x', no_proxy: 'b', NO_PROXY: '*' };
  expect(proxyFor(new URL('https://a.test'), env)).toBe(proxy);
  expect(proxyFor(new URL('http://a.test'), env)).toBeUndefined();
});
