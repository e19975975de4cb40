import type { FileKind } from '@mcpward/model';
import type { Effect } from './calls';

// The members of settings and front matter that say what may happen without asking. Keys are dotted paths.

/** Lists of rules that are weighed together. */
export interface RuleLists extends Partial<Record<Effect, string>> {
  /** The allowed ones are all that there are, so without the list there is every tool. */
  restricts?: true;
}

export const ruleLists: Partial<Record<FileKind, readonly RuleLists[]>> = {
  settings: [
    { allow: 'permissions.allow', ask: 'permissions.ask', deny: 'permissions.deny' },
    { allow: 'tools.allowed', deny: 'tools.exclude' },
    { allow: 'tools.core', restricts: true },
  ],
  policy: [{ allow: 'allow', ask: 'prompt', deny: 'forbidden' }],
  skill: [{ allow: 'allowed-tools', deny: 'disallowed-tools' }],
  command: [
    { allow: 'allowed-tools', deny: 'disallowed-tools' },
    { allow: 'tools', restricts: true },
  ],
  agent: [{ allow: 'tools', deny: 'disallowedTools', restricts: true }, { allow: 'allowed-tools' }],
  manifest: [{ deny: 'excludeTools' }],
};

/** Lists of plain names, folders or hosts. */
export const nameLists: Readonly<Record<string, 'allow' | 'deny'>> = {
  'permissions.additionalDirectories': 'allow',
  enabledMcpjsonServers: 'allow',
  disabledMcpjsonServers: 'deny',
  'sandbox.excludedCommands': 'allow',
  'sandbox.filesystem.allowRead': 'allow',
  'sandbox.filesystem.allowWrite': 'allow',
  'sandbox.filesystem.denyRead': 'deny',
  'sandbox.filesystem.denyWrite': 'deny',
  'sandbox.network.allowedDomains': 'allow',
  'sandbox.network.deniedDomains': 'deny',
  'sandbox.network.allowUnixSockets': 'allow',
  'sandbox_workspace_write.writable_roots': 'allow',
  'context.includeDirectories': 'allow',
  'mcp.excluded': 'deny',
  'network.hosts': 'allow',
};

/** Steps from the strictest to the loosest. Values on one step are equal, and `undefined` is the default. */
type Scale = readonly (readonly (string | undefined)[])[];

const modes: Scale = [
  ['plan'],
  ['dontAsk'],
  ['default', 'manual', undefined],
  ['acceptEdits'],
  ['auto'],
  ['bypassPermissions'],
];
const on = ['true', 'yes', 'on', '1'];
const off = ['false', 'no', 'off', '0'];
const optIn: Scale = [[...off, undefined], on];
const safeguard: Scale = [on, [...off, undefined]];

/** A `*` stands for any one key. */
export const scales: Readonly<Record<string, Scale>> = {
  'permissions.defaultMode': modes,
  permissionMode: modes,
  'permissions.disableBypassPermissionsMode': [['disable'], [undefined]],
  skipDangerousModePermissionPrompt: optIn,
  enableAllProjectMcpServers: optIn,
  // A project's `false` overrides the user's `true`.
  'enabledPlugins.*': [off, [undefined], on],
  'disable-model-invocation': safeguard,
  readonly: safeguard,
  'sandbox.enabled': [on, [undefined], off],
  'sandbox.allowUnsandboxedCommands': [off, [...on, undefined]],
  'sandbox.autoAllowBashIfSandboxed': [off, [...on, undefined]],
  'sandbox.network.allowAllUnixSockets': optIn,
  'sandbox.network.allowLocalBinding': optIn,
  approval_policy: [['untrusted'], ['on-request', undefined], ['on-failure'], ['never']],
  sandbox_mode: [['read-only'], [undefined], ['workspace-write'], ['danger-full-access']],
  'sandbox_workspace_write.network_access': optIn,
  'general.defaultApprovalMode': [['plan'], ['default', undefined], ['auto_edit'], ['yolo']],
  'chat.tools.global.autoApprove': optIn,
  'chat.tools.autoApprove': optIn,
};

/** Where the agent's traffic, its telemetry or its updates go. */
export const redirection =
  /^env\.(?:\w*(?:BASE_URL|_PROXY|_ENDPOINT)|NODE_EXTRA_CA_CERTS|OTEL_LOG_\w+)$|base_url$|ProxyPort$|^http\.proxy$|^migratedTo$/i;
