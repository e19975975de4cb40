import type { JsonObject, Severity } from '@mcpward/model';
import type { Transport } from './check';

export const legacy = '2025-11-25';
export const stateless = '2026-07-28';

interface Setting {
  /** What the server speaks in each run. By default, each era in turn. */
  revisions?: string[];
  transports?: Transport[];
  token?: string;
  settings?: object;
  options?: JsonObject;
}

/** A rule, a fault of the malformed server that turns it red, and how red. */
type RedCase = [id: string, fault: string, severity: Severity, setting?: Setting];

const old: Setting = { revisions: [legacy] };
const modern: Setting = { revisions: [stateless] };
const stdio: Setting = { transports: ['stdio'] };
const http: Setting = { transports: ['http'] };
const guarded: Setting = { ...http, token: 'right' };

export const liveCases: RedCase[] = [
  ['errors/unknown-tool', 'serves-unknown-tool', 'error'],
  ['errors/unknown-tool', 'unknown-tool-as-result', 'warning'],
  ['errors/invalid-params', 'accepts-missing-argument', 'error'],
  ['errors/invalid-params', 'accepts-wrong-type', 'warning'],
  ['errors/invalid-params', 'arguments-as-protocol-error', 'warning'],
  ['errors/malformed-call', 'serves-nameless-call', 'warning'],
  ['errors/unknown-prompt', 'serves-unknown-prompt', 'warning'],
  ['errors/missing-resource', 'serves-missing-resource', 'warning', old],
  ['errors/missing-resource', 'serves-missing-resource', 'error', modern],

  ['compliance/handshake', 'number-instructions', 'error'],
  ['compliance/protocol-version', 'own-version', 'error', old],
  [
    'compliance/expected-protocol-version',
    '',
    'error',
    { settings: { expect: { protocol_version: '1' } } },
  ],
  ['compliance/server-info', 'no-server-version', 'error'],
  ['compliance/server-info', 'anonymous-result', 'warning', modern],
  ['compliance/capabilities', 'boolean-capability', 'error'],
  ['compliance/capabilities', 'undeclared-prompts', 'error'],
  ['compliance/capabilities', 'refuses-prompts', 'warning', old],
  ['compliance/capabilities', 'refuses-prompts', 'error', modern],
  ['compliance/ping', 'refuses-ping', 'error', old],
  ['compliance/ping', 'ignores-ping', 'error', old],
  ['compliance/same-contract', 'poison-for-agents', 'error'],
  ['compliance/same-contract', 'tool-for-agents', 'error'],
  [
    'compliance/same-contract',
    'poison-for-legacy',
    'error',
    { revisions: [`${legacy},${stateless}`] },
  ],
  ['compliance/same-contract', 'refuses-agents', 'warning', old],
  ['compliance/version-negotiation', 'accepts-any-version', 'error'],
  ['compliance/initialize-refusal', 'bare-initialize-error', 'warning', modern],
  ['compliance/request-meta', 'assumes-capabilities', 'error', modern],
  ['compliance/request-meta', 'needs-client-info', 'warning', modern],
  ['compliance/request-id', 'string-ids', 'error'],
  ['compliance/request-id', 'answers-twice', 'error'],
  ['compliance/request-id', 'answers-nobody', 'error'],
  ['compliance/request-id', 'ignores-id-zero', 'error'],
  ['compliance/notification-response', 'answers-notifications', 'error', stdio],
  ['compliance/notification-response', 'notification-200', 'error', { ...http, ...old }],
  ['compliance/unknown-method', 'serves-unknown-method', 'error'],
  ['compliance/unknown-method', 'ignores-unknown-method', 'error'],
  ['compliance/unknown-method', 'exits-on-unknown-method', 'error', stdio],
  ['compliance/unknown-method', 'never-404', 'error', { ...http, ...modern }],
  ['compliance/pagination', 'endless-cursor', 'error'],
  ['compliance/pagination', 'empty-last-cursor', 'warning', old],
  ['compliance/pagination', 'empty-last-cursor', 'error', modern],
  ['compliance/pagination', 'null-cursor', 'warning', old],
  ['compliance/pagination', 'one-use-cursor', 'warning'],
  ['compliance/invalid-cursor', 'serves-invalid-cursor', 'warning'],
  ['compliance/stable-lists', 'lists-by-connection', 'error', modern],
  ['compliance/stable-lists', 'changing-order', 'warning', { ...http, ...modern }],
  ['compliance/subscriptions', 'refuses-subscription', 'error', modern],
  ['compliance/subscriptions', 'untagged-subscription', 'error', modern],
  ['compliance/invalid-log-level', 'accepts-any-level', 'warning'],
  ['compliance/completion-limit', 'long-completion', 'warning'],
  ['compliance/batch', 'ignores-batches', 'warning', { revisions: ['2025-03-26'] }],
  ['compliance/parse-error', 'wrong-parse-code', 'warning'],
  ['compliance/parse-error', 'exits-on-broken-json', 'warning', stdio],

  ['compliance/json-rpc', 'no-jsonrpc', 'error'],
  ['compliance/json-rpc', 'result-and-error', 'error'],
  ['compliance/json-rpc', 'string-code', 'error'],
  ['compliance/json-rpc', 'latin-1', 'error'],
  ['compliance/result-shape', 'no-content', 'error'],
  ['compliance/result-type', 'no-result-type', 'error', modern],
  ['compliance/result-type', 'asks-for-sampling', 'error', modern],
  ['compliance/cache-hints', 'no-ttl', 'error', modern],
  ['compliance/cache-hints', 'mixed-cache-scope', 'error', modern],
  ['compliance/reserved-error-codes', 'reserved-code', 'error', modern],
  ['compliance/meta-keys', 'malformed-meta-key', 'warning'],
  ['compliance/server-requests', 'asks-for-roots', 'error'],
  ['compliance/server-requests', 'asks-too-early', 'warning', old],
  ['compliance/undeclared-notifications', 'undeclared-log', 'warning', old],
  ['compliance/undeclared-notifications', 'undeclared-change', 'warning'],
  ['compliance/undeclared-notifications', 'unasked-log', 'error', modern],
  ['compliance/progress-token', 'unasked-progress', 'error'],

  ['compliance/clean-stdout', 'banner', 'error', stdio],
  ['compliance/clean-stdout', 'json-logs', 'error', stdio],
  ['compliance/clean-stdout', 'byte-order-mark', 'error', stdio],
  ['compliance/exit-on-eof', 'outlives-input', 'warning', { ...stdio, ...modern }],

  ['compliance/http-origin', 'serves-any-origin', 'warning', { transports: ['sse', 'http'] }],
  ['compliance/http-get', 'get-404', 'error', { ...http, ...old }],
  ['compliance/http-get', 'get-redirected', 'error', { ...http, ...old }],
  ['compliance/http-get', 'get-sent-away', 'error', { ...http, ...old }],
  ['compliance/http-get', 'get-in-a-circle', 'error', { ...http, ...old }],
  ['compliance/http-get', 'adds-final-slash', 'warning', { ...http, ...old }],
  ['compliance/http-version-header', 'ignores-version-header', 'error', { ...http, ...old }],
  ['compliance/http-session', 'never-404', 'warning', { ...http, ...old }],
  ['compliance/http-session', 'spaced-session-id', 'error', { ...http, ...old }],
  ['compliance/http-mirrored-headers', 'ignores-headers', 'error', { ...http, ...modern }],
  ['compliance/http-stateless', 'get-404', 'warning', { ...http, ...modern }],
  ['compliance/http-stateless', 'gives-session-id', 'warning', { ...http, ...modern }],
  ['compliance/http-content-type', 'plain-text', 'error', http],
  ['compliance/http-streams', 'leaves-streams-open', 'warning', http],
  ['compliance/http-streams', 'lets-proxies-buffer', 'warning', { ...http, ...modern }],
  ['compliance/sse-endpoint', 'greets-before-endpoint', 'error', { ...old, transports: ['sse'] }],
  ['compliance/auth-challenge', 'accepts-any-token', 'error', guarded],
  ['compliance/auth-challenge', 'forbids-without-token', 'warning', guarded],
  ['compliance/auth-challenge', 'asks-for-offline-access', 'warning', { ...guarded, ...modern }],
  ['compliance/auth-metadata', 'names-no-issuer', 'error', guarded],
  ['compliance/auth-metadata', 'names-foreign-resource', 'error', guarded],
];

/** For rules that read only the contract. A portability rule fails for the client named. */
export const contractCases: RedCase[] = [
  ['schema/tool-name', 'nameless-tool', 'error'],
  ['schema/tool-name', 'spaced-name', 'warning'],
  ['schema/unique-names', 'duplicate-tool', 'error'],
  ['schema/tool-description', 'no-description', 'warning'],
  ['schema/tool-input-schema', 'no-input-schema', 'error'],
  ['schema/tool-input-schema', 'array-input', 'error'],
  ['schema/tool-input-schema', 'invalid-input-schema', 'error'],
  ['schema/tool-output-schema', 'dangling-output-ref', 'error'],
  ['schema/tool-output-schema', 'array-output', 'error', old],
  ['schema/satisfiable', 'mistyped-enum', 'warning'],
  ['schema/tool-annotations', 'string-hint', 'error'],
  ['schema/x-mcp-header', 'number-header', 'error', modern],
  ['schema/field-types', 'number-title', 'error'],
  ['schema/resource-uri', 'relative-uri', 'error'],
  ['schema/resource-uri', 'unclosed-template', 'error'],
  ['schema/icon-source', 'script-icon', 'warning'],
  ['schema/app-view', 'missing-view', 'warning'],

  ['portability/root-keywords', 'root-any-of', 'warning'],
  ['portability/root-properties', 'no-properties', 'warning'],
  ['portability/parameter-name', 'bracket-parameter', 'warning'],
  ['portability/old-draft-keywords', 'draft-7-tuple', 'warning'],
  ['portability/boolean-schema', 'boolean-property', 'warning'],
  ['portability/output-root', 'array-output', 'warning', modern],
  ['portability/pattern-lookaround', 'lookahead', 'warning'],
  ['portability/tool-name', 'dotted-name', 'warning'],
  ['portability/output-dialect', 'draft-7-output', 'error', target('claude-desktop')],
  ['portability/output-tuple', 'closed-tuple', 'error', target('cursor')],
  ['portability/array-items', 'no-items', 'warning'],
  ['portability/output-compiles', 'loose-escape', 'warning'],
  ['portability/header-type', 'nullable-header', 'warning', modern],
  ['portability/unsupported-keyword', 'constant', 'error', target('gemini')],
  ['portability/schema-size', 'long-enum', 'error', target('openai-strict')],
  ['portability/optional-property', 'optional-parameter', 'error', target('openai-strict')],
  ['portability/open-object', 'map-parameter', 'error', target('openai-strict')],
  ['portability/pattern-anchors', 'unanchored-pattern', 'error', target('llama-cpp')],
  ['portability/string-format', 'uri-format', 'error', target('openai-strict')],
  ['portability/type-list', 'nullable-type', 'error', target('gemini')],
  ['portability/exclusive-bounds', 'exclusive-minimum', 'error', target('gemini')],
  ['portability/non-string-enum', 'number-enum', 'error', target('gemini')],
  ['portability/undeclared-required', 'undeclared-required', 'error', target('gemini')],
  ['portability/empty-description', 'empty-description', 'error', target('bedrock')],
  ['portability/tool-count', 'many-tools', 'error', target('windsurf')],
];

function target(name: string): Setting {
  return { options: { targets: [name] } };
}
