import { McpwardError } from '@mcpward/model';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { configIn } from './read-config';
import { YamlFile } from '@mcpward/files/yaml';

const read = (text: string) => configIn(new YamlFile('mcpward.yaml', text));

function errorIn(text: string) {
  try {
    read(text);
  } catch (error) {
    if (!(error instanceof McpwardError)) throw error;
    return `${String(error.location?.line)}: ${error.message} ${error.remedy ?? ''}`;
  }
  throw new Error('The config was accepted.');
}

const sample = `servers:
  files:
    command: npx # a comment
    args: [-y, "@scope/server@1.0.0", ./data]
    env: { TOKEN: "\${TOKEN}" }
    volatile: ['Running on \\w+']
    suites:
      - tool: read
        cases: [{ name: reads, args: { path: a }, expect: { tool_is_error: false } }]
checks:
  drift: { fail_on: [tool_removed], severity: { tool_added: high } }
rules: { security/secret-in-schema: warning }
ignore:
  - { id: errors/unknown-tool, reason: Fixed upstream, until: 2027-06-01 }
`;

describe('a config', () => {
  it.each([
    ['CRLF', sample.replaceAll('\n', '\r\n')],
    ['CR', sample.replaceAll('\n', '\r')],
    ['a byte order mark', `\uFEFF${sample}`],
    ['trailing commas', sample.replace('./data]', './data,]').replace('warning }', 'warning, }')],
    ['a document marker', `---\n${sample}`],
    ['a key whose entries are commented out', `${sample}plugins:\n  # - ./rules.mjs\n`],
  ])('reads the same with %s', (_, text) => {
    expect(read(text)).toEqual(read(sample));
  });

  it('keeps arguments and variables as they were typed', () => {
    const { server } = read('server: { command: x, args: [1.10, 007], env: { DEBUG: true } }');
    expect(server).toMatchObject({ args: ['1.10', '007'], env: { DEBUG: 'true' } });
  });

  it('shares settings through anchors', () => {
    const { servers } = read('x-node: &node { command: node }\nservers: { a: { <<: *node } }');
    expect(servers).toEqual({ a: { command: 'node' } });
  });

  it.each([
    ['server:\n  comand: node', /^2: Unknown key "comand" in server\. Did you mean "command"/],
    ['mcpServers: {}', /^1: .*`import:`/],
    ['server:\n  command: x\n  args: a b', /^3: server\.args must be a list/],
    ['timeouts:\n  call_ms: 30s', /^2: .*whole number.*no quotes or unit/],
    ['checks:\n  drift:\n    fail_on:\n      - tool_remove', /^4: .*Did you mean "tool_removed"/],
    ['deny: [run]', /^1: Unknown key "deny"\. It is a setting of one server/],
    ['server:\n  ulr: x', /^2: .*Did you mean "url"/],
    ['server:\n  key: x', /^2: .*The choices are/],
    ['rules:\n  a/b: warn', /^2: .*Did you mean "warning"/],
    ['ignore:\n  - id: a/b', /^2: .*needs "reason"/],
    ['ignore:\n  - { id: a/b, reason: r, until: 2027-02-30 }', /^2: .*not a date/],
    ['server:\n  volatile: ["("]', /^2: .*Invalid regular expression/],
    ['server: { command: x }\nservers: {}', /^1: Both "server" and "servers"/],
    ['server:\n\tcommand: x', /^2: Not valid YAML.*not tabs/],
    ['server:\n  args: [${A}]', /^2: Not valid YAML.*quote a variable/],
    ['server:\n  command: a\n  command: b', /^3: Not valid YAML.*unique/],
    ['server:\n<<<<<<< HEAD\n  command: a\n=======', /merge conflict/],
    ['```yaml\nserver: {}\n```', /^1: .*Markdown/],
    ['server:\n  command:\u00a0x\n  args: []', /^2: .*no-break space/],
    ['- a list', /The file must be a map of keys/],
  ])('explains the mistake in %j', (text, expected) => {
    expect(errorIn(text)).toMatch(expected);
  });

  it('gives an answer or a located error, however it is damaged', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom(...'\n|\t|: |- |*a|&a |!x |[|{|"|null|__proto__|? |<<: |---\n'.split('|')),
    );
    const edit = fc.tuple(fc.nat(sample.length), fc.nat(30), piece);
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
        const text = edits.reduce(
          (whole, [at, cut, added]) => whole.slice(0, at) + added + whole.slice(at + cut),
          sample,
        );
        try {
          expect(read(text)).toBeTypeOf('object');
        } catch (error) {
          expect(error).toBeInstanceOf(McpwardError);
          expect(error).toHaveProperty('location.file', 'mcpward.yaml');
          expect(error).toHaveProperty('remedy', expect.stringMatching(/\w/));
        }
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
