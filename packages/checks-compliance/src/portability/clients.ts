import type { Sdk } from './engines';

/** What a user of the client loses: every model call, the server's tools, or one tool. */
export type Loss = 'request' | 'list' | 'tool';

interface Limit {
  loses: Loss;
  /** A limit is kept only if the vendor documents it, or its error has been quoted or reproduced. */
  evidence: 'documentation' | 'error message';
  /** When it was last known to hold. */
  asOf: string;
  /** Whether it warns when the config names no target. */
  byDefault?: true;
}

/** What each client rejects, under the name of the rule that looks for it. */
export interface Limits {
  'array-items': Limit;
  'boolean-schema': Limit;
  'old-draft-keywords': Limit;
  'empty-description': Limit;
  'non-string-enum': Limit;
  'exclusive-bounds': Limit;
  'header-type': Limit;
  'open-object': Limit;
  'optional-property': Limit;
  'output-compiles': Limit & { sdk: Sdk };
  'output-dialect': Limit;
  'output-root': Limit;
  'output-tuple': Limit;
  'parameter-name': Limit & { pattern: RegExp };
  'pattern-anchors': Limit;
  'pattern-lookaround': Limit;
  'root-keywords': Limit & { keywords: string[] };
  'root-properties': Limit;
  'schema-size': Limit & { most: Record<'properties' | 'enumValues' | 'levels', number> };
  'string-format': Limit & { formats: string[] };
  'tool-count': Limit & { most: number };
  /** In `prefix`, `<server>` stands for the name of the server. */
  'tool-name': Limit & { pattern?: RegExp; longest?: number; prefix?: string };
  'type-list': Limit;
  'undeclared-required': Limit;
  'unsupported-keyword': Limit & { keywords: ReadonlySet<string> };
}

export interface Client {
  label: string;
  /** The target whose limits it has too. */
  variantOf?: string;
  limits: Partial<Limits>;
}

function documented(loses: Loss, asOf: string): Limit {
  return { loses, evidence: 'documentation', asOf };
}

function reported(loses: Loss, asOf: string): Limit {
  return { loses, evidence: 'error message', asOf };
}

function byDefault(limits: Client['limits']): Client['limits'] {
  const entries = Object.entries(limits).map(([name, limit]) => [
    name,
    { ...limit, byDefault: true },
  ]);
  return Object.fromEntries(entries) as Client['limits'];
}

const words = (text: string): string[] => text.trim().split(/\s+/);

const combinators = ['oneOf', 'anyOf', 'allOf'];
const plainName = /^[a-zA-Z0-9_-]+$/;
const plainParameter = /^[a-zA-Z0-9_.-]{1,64}$/;

/** Neither Gemini's subset of OpenAPI 3.0 nor OpenAI's strict subset has these. */
const rareKeywords =
  words(`oneOf allOf not if then else prefixItems contains uniqueItems propertyNames
  patternProperties dependencies dependentRequired dependentSchemas unevaluatedItems
  unevaluatedProperties contentEncoding contentMediaType`);

const openAi: Client['limits'] = {
  ...byDefault({
    'array-items': reported('request', '2026'),
    'pattern-lookaround': reported('request', '2026'),
    'root-keywords': { ...reported('request', '2026'), keywords: [...combinators, 'enum', 'not'] },
    'root-properties': reported('request', '2026'),
    'tool-name': { ...documented('request', '2026-08'), pattern: plainName, longest: 64 },
  }),
  // Healthy servers pass it together, and clients that load tools on demand never meet it.
  'tool-count': { ...documented('request', '2026-08'), most: 128 },
};

/** By the name that `checks.portability.targets` uses. */
export const clients: ReadonlyMap<string, Client> = new Map(
  Object.entries<Client>({
    anthropic: {
      label: 'the Anthropic API',
      limits: byDefault({
        'old-draft-keywords': documented('request', '2026'),
        'parameter-name': { ...documented('request', '2026'), pattern: plainParameter },
        'root-keywords': { ...documented('request', '2026'), keywords: combinators },
        'tool-name': { ...reported('request', '2026'), pattern: plainName, longest: 128 },
      }),
    },
    openai: { label: 'the OpenAI API', limits: openAi },
    'typescript-sdk': {
      label: 'the official TypeScript SDK 1.x',
      limits: byDefault({
        'boolean-schema': reported('list', '2026'),
        'output-compiles': { ...reported('list', '2026-12'), sdk: 1 },
        'output-root': reported('list', '2026'),
      }),
    },
    'typescript-sdk-2': {
      label: 'the official TypeScript SDK 2.x',
      limits: byDefault({
        'header-type': reported('tool', '2026-12'),
        'output-compiles': { ...reported('tool', '2026-12'), sdk: 2 },
      }),
    },
    bedrock: {
      label: 'Amazon Bedrock',
      limits: {
        'empty-description': documented('request', '2026'),
        'tool-name': { ...documented('request', '2026'), pattern: plainName, longest: 64 },
      },
    },
    'claude-code': {
      label: 'Claude Code',
      limits: {
        'output-dialect': reported('tool', '2026-09'),
        'parameter-name': { ...documented('tool', '2026'), pattern: plainParameter },
        'tool-name': { ...reported('request', '2026-01'), longest: 64, prefix: 'mcp__<server>__' },
      },
    },
    'claude-desktop': {
      label: 'Claude Desktop',
      limits: {
        'output-dialect': reported('tool', '2026-09'),
        'tool-name': { ...reported('request', '2026'), pattern: plainName, longest: 64 },
      },
    },
    cursor: {
      label: 'Cursor',
      limits: {
        'output-tuple': reported('tool', '2026'),
        'tool-name': { ...reported('tool', '2026'), longest: 60, prefix: '<server>' },
      },
    },
    gemini: {
      // As `parameters`. A client that sends `parametersJsonSchema` meets only the limits on names and counts.
      label: 'the Gemini API',
      limits: {
        'array-items': reported('request', '2026'),
        'non-string-enum': reported('request', '2026'),
        'exclusive-bounds': reported('request', '2026'),
        'parameter-name': { ...documented('request', '2026-08'), pattern: /^[a-zA-Z_]\w{0,63}$/ },
        'tool-count': { ...reported('request', '2026'), most: 512 },
        'tool-name': {
          ...documented('request', '2026-08'),
          pattern: /^[a-zA-Z_][\w.:-]*$/,
          longest: 128,
        },
        'type-list': reported('request', '2026'),
        'undeclared-required': reported('request', '2026'),
        // It lacks `$schema` and `additionalProperties` too, but nearly every client takes those out.
        'unsupported-keyword': {
          ...documented('request', '2026-08'),
          keywords: new Set([
            ...rareKeywords,
            ...words('$ref const multipleOf examples deprecated readOnly writeOnly'),
          ]),
        },
      },
    },
    'llama-cpp': { label: 'llama.cpp', limits: { 'pattern-anchors': reported('request', '2026') } },
    'lm-studio': { label: 'LM Studio', limits: { 'root-properties': reported('request', '2026') } },
    'openai-strict': {
      label: 'the OpenAI API in strict mode',
      variantOf: 'openai',
      limits: {
        'open-object': documented('request', '2026-08'),
        'optional-property': documented('request', '2026-08'),
        'schema-size': {
          ...documented('request', '2026-08'),
          most: { properties: 5000, enumValues: 1000, levels: 10 },
        },
        'string-format': {
          ...documented('request', '2026'),
          formats: words('date-time time date duration email hostname ipv4 ipv6 uuid'),
        },
        'unsupported-keyword': {
          ...documented('request', '2026-08'),
          keywords: new Set([...rareKeywords, 'minProperties', 'maxProperties']),
        },
      },
    },
    vscode: {
      label: 'VS Code',
      limits: {
        'array-items': reported('request', '2026'),
        'tool-count': { ...reported('request', '2025'), most: 128 },
      },
    },
    windsurf: {
      label: 'Windsurf',
      limits: { 'tool-count': { ...documented('tool', '2026'), most: 100 } },
    },
  }),
);

/** The names that `checks.portability.targets` takes. */
export const portabilityTargets: readonly string[] = [...clients.keys()];
