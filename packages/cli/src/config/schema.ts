import { portabilityTargets } from '@mcpward/checks-compliance/internal';
import { driftClasses } from '@mcpward/classifier/internal/classes';
import { revisions, type JsonObject } from '@mcpward/model';
import { suiteSchema } from '@mcpward/suites/internal';

// `npm run generate` writes this to schemas/config.schema.json, which the build compiles to code.
// Choices are written with `if`, not `anyOf`, so that a mistake gives one error.

const text = (description: string): JsonObject => ({ description, type: 'string', minLength: 1 });
const flag = (description: string): JsonObject => ({ description, type: 'boolean' });
const count = (description: string, minimum = 1): JsonObject => ({
  description,
  type: 'integer',
  minimum,
  maximum: 2 ** 31 - 1,
});
const listOf = (description: string, items: JsonObject = { type: 'string' }): JsonObject => ({
  description,
  type: 'array',
  items,
});
const mapOf = (description: string, values: JsonObject = { type: 'string' }): JsonObject => ({
  description,
  type: 'object',
  additionalProperties: values,
});
const section = (description: string, properties: JsonObject, required?: string[]): JsonObject => ({
  description,
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const switchable = (description: string, properties: JsonObject): JsonObject => ({
  ...section(description, properties),
  type: ['boolean', 'object'],
});
const ref = (name: string): JsonObject => ({ $ref: `#/definitions/${name}` });

const risk = { enum: ['high', 'medium', 'low'] };
const driftClass = { enum: Object.keys(driftClasses) };
const ruleLevel = { enum: ['error', 'warning', 'info', 'off'] };

const listedCalls = listOf(
  'Tools that may be called although they are not read-only, or that need real arguments.',
  section('A call.', { name: text('The tool.'), args: { type: 'object' } }, ['name']),
);

const drift = switchable('Compare the server with the lockfile.', {
  baseline: text('The lockfile. Default: ./mcpward.lock.json'),
  fail_on: {
    description: 'The classes that fail, or the lowest risk that does.',
    if: { type: 'array' },
    then: { type: 'array', items: driftClass },
    else: risk,
  },
  severity: { ...mapOf('Another risk for a class.', risk), propertyNames: driftClass },
  full_text: flag("With false, the lockfile holds only the hash of each tool's description."),
  output: section('Infer the shape of results from real calls, and pin it.', {
    enabled: flag('Default: false'),
    shape_samples: count('Calls per tool. Default: 3'),
    call_readonly: flag('Also call read-only tools that are not listed. Default: true'),
    tools: listedCalls,
  }),
});

const checks = section('Which families of rules run, and how.', {
  compliance: flag('Protocol requirements.'),
  schema: flag('Names, descriptions, hints and schema validity.'),
  security: flag('Tool poisoning.'),
  identity: flag('Floating references, and identities that cannot be determined.'),
  errors: switchable('The two-layer error contract.', {
    tools: listOf('Tools that may be sent invalid arguments although they are not read-only.'),
  }),
  portability: switchable('Valid schemas and names that real clients reject.', {
    targets: listOf('The clients whose limits must be met.', { enum: portabilityTargets }),
  }),
  collision: switchable('Tools that a model could confuse.', {
    enabled: flag('Default: true'),
    threshold: { description: 'Default: 0.8', type: 'number', minimum: 0, maximum: 1 },
    max_tools: count('Default: 500'),
    fail: flag('Fail instead of warning. Default: false'),
  }),
  latency: switchable('Time calls against a budget. Off when absent.', {
    samples: count('Timed calls per tool. Default: 5'),
    p95_budget_ms: { description: 'Default: 1000', type: 'number', exclusiveMinimum: 0 },
    call_readonly: flag('Also call read-only tools that are not listed. Default: true'),
    call_all: flag('Call every tool, even those that write. Default: false'),
    tools: listOf(
      'Tools to time, with their arguments and budget.',
      section(
        'A call.',
        {
          name: text('The tool.'),
          args: { type: 'object' },
          p95_budget_ms: { type: 'number', exclusiveMinimum: 0 },
        },
        ['name'],
      ),
    ),
  }),
  drift,
});

const shared = {
  checks: ref('checks'),
  rules: mapOf('Another severity, or options, for a rule.', {
    if: { type: 'object' },
    then: section('A rule.', { severity: ruleLevel, options: { type: 'object' } }),
    else: ruleLevel,
  }),
  expect: section('What the server must answer.', {
    protocol_version: text('Fail when another revision is negotiated.'),
  }),
  timeouts: section('In milliseconds.', {
    connect_ms: count('For the server to start and answer. Default: 60000'),
    call_ms: count('For each request. Default: 30000'),
    run_ms: count('For the whole command. Default: 300000'),
    settle_ms: count('How long the lists must stay quiet, for tools that arrive late.', 0),
  }),
  client: section('Who mcpward says it is. Lists can depend on who asks.', {
    name: text('Default: mcpward'),
    protocol: { description: 'Default: auto', enum: ['auto', ...revisions] },
    capabilities: { description: 'The client capabilities to declare.', type: 'object' },
  }),
  suites: listOf('Behavioural suites, and the paths of files that hold more.', {
    if: { type: 'string' },
    else: ref('suite'),
  }),
};

const server = section('An MCP server.', {
  transport: { description: 'Inferred when left out.', enum: ['stdio', 'http', 'sse'] },
  command: text('The program that starts a stdio server.'),
  args: listOf('Its arguments.'),
  env: mapOf('Variables to set for it.'),
  inherit_env: {
    ...listOf('Variables to pass on to it, or true for all.'),
    type: ['boolean', 'array'],
  },
  cwd: text("Where it starts. Default: this file's folder"),
  url: text('The endpoint of an HTTP server.'),
  headers: mapOf('Headers to send with each request.'),
  oauth: section(
    'OAuth client credentials.',
    {
      issuer: text('The only authorization server that is sent the secret.'),
      client_id: text('The client id.'),
      client_secret: text('The client secret, best written as ${NAME}.'),
      scope: text('The scopes to ask for, separated by spaces.'),
    },
    ['issuer', 'client_id', 'client_secret'],
  ),
  pin: listOf('Globs of files to hash into the identity.'),
  uses: listOf('The tools you rely on. Schema breaks and removals of the others only warn.'),
  volatile: listOf('Regular expressions for text that varies by machine or run.'),
  calls: listOf('Recordings of calls that must stay valid.'),
  ...shared,
});

export const configSchema: JsonObject = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'mcpward.yaml',
  ...section('The configuration of mcpward.', {
    server: ref('server'),
    servers: mapOf('Servers by name.', ref('server')),
    import: listOf('Client configs, such as .mcp.json, to take servers from.'),
    plugins: listOf('Modules or packages that add rules.'),
    ignore: listOf(
      'Findings that do not count. In id, server and subject, * matches anything.',
      section(
        'An exception.',
        {
          id: text('The rule.'),
          server: text('Default: every server'),
          subject: text('A tool, prompt or resource. Default: every one'),
          reason: { ...text('Why this is acceptable.'), pattern: '\\S' },
          until: text('The last day on which it applies, as YYYY-MM-DD.'),
        },
        ['id', 'reason'],
      ),
    ),
    ...shared,
  }),
  // A home for YAML anchors.
  patternProperties: { '^x-': {} },
  definitions: { server, checks, suite: suiteSchema },
};
