import { portabilityTargets } from '@mcpward/checks-compliance';
import { driftClasses } from '@mcpward/classifier';
import { revisions, type DriftClass } from '@mcpward/model';
import { count, flag, list, map, section, text } from '@mcpward/schema/internal';
import { suiteSchema } from '@mcpward/suites/internal';

// `npm run generate` writes this to schemas/config.schema.json, which the build compiles to code.
// Choices are written with `if`, not `anyOf`, so that a mistake gives one error.
// `types.ts` derives the config's types from it.

const string = { type: 'string' } as const;
const switchable = { type: ['boolean', 'object'] } as const;
const risk = { enum: ['high', 'medium', 'low'] } as const;
const driftClass = { enum: Object.keys(driftClasses) as DriftClass[] };
const ruleLevel = { enum: ['error', 'warning', 'info', 'off'] } as const;

const listedCalls = list(
  'Tools that may be called although they are not read-only, or that need real arguments.',
  section('A call.', { name: text('The tool.'), args: { type: 'object' } }, ['name']),
);

const drift = {
  ...section('Compare the server with the lockfile.', {
    baseline: text('The lockfile. Default: ./mcpward.lock.json'),
    fail_on: {
      description: 'The classes that fail, or the lowest risk that does.',
      if: { type: 'array' },
      then: { type: 'array', items: driftClass },
      else: risk,
    },
    severity: { ...map('Another risk for a class.', risk), propertyNames: driftClass },
    full_text: flag("With false, the lockfile holds only the hash of each tool's description."),
    output: section('Infer the shape of results from real calls, and pin it.', {
      enabled: flag('Default: false'),
      shape_samples: count('Calls per tool. Default: 3'),
      call_readonly: flag('Also call read-only tools that are not listed. Default: true'),
      tools: listedCalls,
    }),
  }),
  ...switchable,
};

const checks = section('Which families of rules run, and how.', {
  compliance: flag('Protocol requirements.'),
  schema: flag('Names, descriptions, hints and schema validity.'),
  security: flag('Tool poisoning.'),
  extension: flag('Manifests, front matter, hooks and permission rules of extensions.'),
  extensions: section("The clients' own validators, which are fetched from npm.", {
    claude_code: list(
      'The versions of Claude Code that must accept each plugin, such as 2.1.240 or latest.',
      { type: 'string', pattern: '^(\\d+\\.\\d+\\.\\d+(-[\\w.]+)?|[a-z]+)$' },
    ),
  }),
  identity: flag('Floating references, and identities that cannot be determined.'),
  errors: {
    ...section('The two-layer error contract.', {
      tools: list(
        'Tools that may be sent invalid arguments although they are not read-only.',
        string,
      ),
    }),
    ...switchable,
  },
  portability: {
    ...section('Valid schemas and names that real clients reject.', {
      targets: list('The clients whose limits must be met.', { enum: portabilityTargets }),
    }),
    ...switchable,
  },
  collision: {
    ...section('Tools that a model could confuse.', {
      enabled: flag('Default: true'),
      threshold: { description: 'Default: 0.8', type: 'number', minimum: 0, maximum: 1 },
      max_tools: count('Default: 500'),
      fail: flag('Fail instead of warning. Default: false'),
    }),
    ...switchable,
  },
  latency: {
    ...section('Time calls against a budget. Off when absent.', {
      samples: count('Timed calls per tool. Default: 5'),
      p95_budget_ms: { description: 'Default: 1000', type: 'number', exclusiveMinimum: 0 },
      call_readonly: flag('Also call read-only tools that are not listed. Default: true'),
      call_all: flag('Call every tool, even those that write. Default: false'),
      tools: list(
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
    ...switchable,
  },
  drift,
});

/** What both the top level and a server can set. */
const settings = {
  checks,
  rules: map('Another severity, or options, for a rule.', {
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
  suites: list('Behavioural suites, and the paths of files that hold more.', {
    if: { type: 'string' },
    else: { $ref: '#/definitions/suite' },
  }),
} as const;

// By reference, so that each is compiled once.
const shared = {
  checks: { $ref: '#/definitions/checks' },
  rules: { $ref: '#/definitions/rules' },
  expect: { $ref: '#/definitions/expect' },
  timeouts: { $ref: '#/definitions/timeouts' },
  client: { $ref: '#/definitions/client' },
  suites: { $ref: '#/definitions/suites' },
} as const;

const server = section('An MCP server.', {
  transport: { description: 'Inferred when left out.', enum: ['stdio', 'http', 'sse'] },
  command: text('The program that starts a stdio server.'),
  args: list('Its arguments.', string),
  env: map('Variables to set for it.', string),
  inherit_env: {
    ...list('Variables to pass on to it, or true for all.', string),
    type: ['boolean', 'array'],
  },
  cwd: text("Where it starts. Default: this file's folder"),
  url: text('The endpoint of an HTTP server.'),
  headers: map('Headers to send with each request.', string),
  oauth: {
    ...section('OAuth: client credentials, a refresh token, or the client for `login`.', {
      issuer: text('The only authorization server that is used, and that is sent a secret.'),
      client_id: text('The client id. With none, `login` registers a client.'),
      client_secret: text('The client secret, best written as ${NAME}.'),
      refresh_token: text('For CI, from `login --print-token`. Best written as ${NAME:-}.'),
      scope: text('The scopes to ask for, separated by spaces.'),
      redirect_uri: text('Where `login` listens. Default: a free port of 127.0.0.1, at /callback'),
    }),
    dependencies: {
      client_secret: ['issuer', 'client_id'],
      refresh_token: ['issuer', 'client_id'],
    },
  },
  sandbox: flag(
    'Start it under bubblewrap: no network, no home folder, and the project read-only.',
  ),
  pin: list('Globs of files to hash into the identity.', string),
  uses: list('The tools you rely on. Schema breaks and removals of the others only warn.', string),
  allow: list('Globs of the only tools that the guard serves.', string),
  deny: list('Globs of tools that the guard does not serve. It wins over `allow`.', string),
  labels: map(
    'By tool or glob: its parts in a leak, where the guess is wrong.',
    list('All its labels.', { enum: ['untrusted', 'private', 'outbound'] }),
  ),
  skip: { ...text('Why this server is left out. Every report says so.'), pattern: '\\S' },
  volatile: list('Regular expressions for text that varies by machine or run.', string),
  results: {
    description:
      'What a guard does with an order in a result. With off it reads no result. Default: log',
    enum: ['block', 'log', 'off'],
  },
  clients: {
    ...map(
      'Further kinds of client to pin it for. A guard serves the pin that fits its client.',
      shared.client,
    ),
    propertyNames: { pattern: '^[\\w.-]+$' },
  },
  calls: list('Recordings of calls that must stay valid.', string),
  ...shared,
});

export const configSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'mcpward.yaml',
  ...section('The configuration of mcpward.', {
    server: { $ref: '#/definitions/server' },
    servers: map('Servers by name.', { $ref: '#/definitions/server' }),
    import: list('Client configs, such as .mcp.json, to take servers from.', string),
    extensions: list(
      'Folders and files of plugins, skills, hooks, settings and instructions, or installed plugins as name@marketplace.',
      { type: 'string', pattern: '\\S' },
    ),
    plugins: list('Modules or packages that add rules.', string),
    ignore: list(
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
  definitions: { server, ...settings, suite: suiteSchema },
} as const;
