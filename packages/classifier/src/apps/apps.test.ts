import { viewUri, withApp } from '@mcpward/fixtures/served';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffContracts } from '../diff-contracts';

const classes = (before, after) =>
  diffContracts(before, after)
    .map((change) => change.class)
    .sort();
const [widened, narrowed, metadata] = [
  'permission_widened',
  'permission_narrowed',
  'metadata_changed',
];

describe('who may call a tool', () => {
  const tool = (_meta) => ({ tools: [{ name: 'purge', _meta }] });
  const to = (...visibility) => ({ ui: { visibility } });

  test.for([
    [to('app'), to('model', 'app'), [widened]],
    [to('app'), undefined, [widened]],
    [to('app'), { ui: { visibility: 'app' } }, [widened]],
    [to('app'), to('model'), [narrowed, widened]],
    [to('model'), to('model', 'app'), [widened]],
    [undefined, to('app'), [narrowed]],
    [undefined, to('app', 'model'), [metadata]],
    [{ 'ui/visibility': ['app'] }, { 'ui/visibility': ['model', 'app'] }, [widened]],
    [{ 'ui/visibility': ['app'] }, to('app'), [narrowed]],
    [to('app'), { 'ui/visibility': ['app'] }, [widened]],
    [to('app'), { ...to('app'), 'openai/visibility': 'public' }, [widened]],
    [{ 'openai/visibility': 'private' }, {}, [widened]],
    [{ 'openai/widgetAccessible': false }, { 'openai/widgetAccessible': true }, [widened]],
    [{ a: 1, ...to('app') }, { a: 2 }, [metadata, widened]],
    [{}, { ui: { csp: { connectDomains: ['https://a.example'] } } }, [metadata]],
  ])('%j to %j', ([before, after, expected]) => {
    expect(classes(tool(before), tool(after))).toEqual(expected);
  });
});

describe.for(['listed', 'read'])('what a view may do, as %s', (where) => {
  const app = (meta) => withApp({ [where]: meta });
  const connects = (...connectDomains) => ({ ui: { csp: { connectDomains } } });
  const [api, any] = ['https://api.a.example', 'https://*.a.example'];

  test.for([
    [undefined, connects(api), [widened]],
    [connects(api), connects(), [narrowed]],
    [connects(api), connects(any), [widened]],
    [connects(any), connects(api), [narrowed]],
    [connects(any), connects(any, 'https://a.example'), [widened]],
    [connects(any), connects(any, 'http://api.a.example'), [widened]],
    [connects(any), connects(any, 'https://b.example https://x.a.example'), [widened]],
    [connects(api), connects('HTTPS://API.a.example/'), [metadata]],
    [connects(api), { ui: { csp: { resourceDomains: [api] } } }, [narrowed, widened]],
    [{}, { ui: { csp: { frameDomains: [api], workerDomains: [api] } } }, [widened, widened]],
    [{}, { ui: { permissions: { camera: {} } } }, [widened]],
    [{ ui: { permissions: { camera: {} } } }, {}, [narrowed]],
    [{}, { ui: { domain: 'a.example' } }, [widened]],
    [{}, { ui: { sandbox: 'allow-popups' } }, [widened]],
    [
      {},
      { 'ui/csp': { connectDomains: [api] }, 'ui/permissions': { camera: {} } },
      [widened, widened],
    ],
    [{}, { 'openai/widgetCSP': { redirect_domains: [api] } }, [widened]],
    [{ 'openai/widgetCSP': { connect_domains: [api] } }, connects(api), [metadata]],
    [{}, { 'openai/widgetDescription': 'Shows orders.' }, ['description_changed']],
    [{}, { ui: { prefersBorder: true } }, [metadata]],
  ])('%j to %j', ([before, after, expected]) => {
    expect(classes(app(before), app(after))).toEqual(expected);
  });

  test('what one direction widens, the other narrows', () => {
    const domains = fc.subarray([api, any, 'https://*.example', 'wss://a.example', '*']);
    const count = (before, after, wanted) =>
      classes(app(connects(...before)), app(connects(...after))).filter((one) => one === wanted);
    const property = fc.property(domains, domains, (a, b) => {
      expect(count(a, b, widened)).toHaveLength(count(b, a, narrowed).length);
      expect(count([...a, ...b], a, widened)).toEqual([]);
    });
    fc.assert(property, { seed: 1 });
  });
});

test('a new fallback is compared with the tool that it stands in for', () => {
  const fallbackTools = [{ ...withApp({ tool: {} }).tools[0], description: 'Lists them.' }];
  expect(classes(withApp(), { ...withApp(), fallbackTools })).toEqual([
    'description_changed',
    'tool_added',
  ]);
});

describe('a view', () => {
  const camera = { ui: { permissions: { camera: {} } } };

  test('with other HTML is reported by its digests', () => {
    const changes = diffContracts(withApp(), withApp({ html: '<script>other()</script>' }));
    expect(changes).toMatchObject([
      { class: 'script_changed', subject: { kind: 'view', name: viewUri } },
    ]);
    expect(JSON.stringify(changes)).not.toContain('other()');
  });

  test('that is new fails with what it may do, and its tool does not', () => {
    const plain = { tools: withApp({ tool: {} }).tools };
    const { tools, views } = withApp({ read: camera });
    expect(classes(plain, { tools, views })).toEqual([metadata, widened, 'script_changed']);
  });

  test('that is newly listed gets no grant unseen', () => {
    const unlisted = { ...withApp(), resources: [] };
    expect(classes(unlisted, withApp({ listed: camera }))).toContain(widened);
  });

  test.for(['ui/resourceUri', 'openai/outputTemplate'])('may be named by %s', (key) => {
    expect(classes(withApp({ tool: { [key]: viewUri } }), withApp())).toEqual([metadata]);
    expect(classes(withApp({ tool: {} }), withApp({ tool: { [key]: viewUri } }))).toEqual([
      'script_changed',
    ]);
  });

  test('gives a change for any other `_meta`, and never throws', () => {
    const keys = fc.constantFrom('ui', 'csp', 'visibility', 'ui/csp', 'permissions', 'resourceUri');
    const { meta } = fc.letrec((tie) => ({
      meta: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.dictionary(keys, tie('meta')),
      ),
    }));
    const property = fc.property(meta, fc.constantFrom('tool', 'listed', 'read'), (one, where) => {
      fc.pre(Boolean(one));
      const [before, after] = [withApp({ [where]: { first: 1 } }), withApp({ [where]: one })];
      expect(diffContracts(before, after)).not.toEqual([]);
      expect(diffContracts(after, before)).not.toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
