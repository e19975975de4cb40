import { asArray, asObject, type JsonObject } from './json';

/**
 * What a server offers, in the wire's own shape and with unknown fields kept. An absent list and an
 * empty one mean the same. Nothing is validated: a broken server can even omit a name.
 */
export interface Contract {
  protocolVersion?: string;
  serverInfo?: JsonObject;
  capabilities?: JsonObject;
  instructions?: string;
  tools?: readonly Tool[];
  prompts?: readonly Prompt[];
  resources?: readonly Resource[];
  resourceTemplates?: readonly ResourceTemplate[];
}

export interface Tool {
  name: string;
  [field: string]: unknown;
}

export interface Prompt {
  name: string;
  [field: string]: unknown;
}

export interface Resource {
  uri: string;
  [field: string]: unknown;
}

export interface ResourceTemplate {
  uriTemplate: string;
  [field: string]: unknown;
}

/** What can be pinned as a whole. */
export const pinnedKinds = ['server', 'extension'] as const;

/** What a change or a finding is about. A resource's name is its URI or template, a file's its path in its extension. */
export interface Subject {
  kind: (typeof pinnedKinds)[number] | ContractList['kind'] | 'file';
  name: string;
}

/** The four lists of a contract, and how each is fetched and keyed. */
export const contractLists = [
  { kind: 'tool', member: 'tools', key: 'name', method: 'tools/list', capability: 'tools' },
  { kind: 'prompt', member: 'prompts', key: 'name', method: 'prompts/list', capability: 'prompts' },
  {
    kind: 'resource',
    member: 'resources',
    key: 'uri',
    method: 'resources/list',
    capability: 'resources',
  },
  {
    kind: 'resourceTemplate',
    member: 'resourceTemplates',
    key: 'uriTemplate',
    method: 'resources/templates/list',
    capability: 'resources',
  },
] as const;

export type ContractList = (typeof contractLists)[number];

/** The members of a contract that describe the server itself. */
export const serverMembers = [
  'protocolVersion',
  'serverInfo',
  'capabilities',
  'instructions',
] as const;

/** One entry of a list, safe to read whatever the server sent. */
export interface Entry {
  subject: Subject;
  definition: JsonObject;
}

/** The name under which a list entry is known, even if it has none. */
export function nameOf(definition: unknown, list: ContractList): string {
  const name = asObject(definition)[list.key];
  return typeof name === 'string' ? name : '(unnamed)';
}

/** The entries of one kind, or of all four, in the order sent. */
export function entriesOf(contract: Contract, kind?: ContractList['kind']): Entry[] {
  return contractLists
    .filter((list) => kind === undefined || list.kind === kind)
    .flatMap((list) =>
      asArray(contract[list.member]).map((definition) => ({
        subject: { kind: list.kind, name: nameOf(definition, list) },
        definition: asObject(definition),
      })),
    );
}

/** The server as a subject. Pointers under it lead into the contract, such as `/instructions`. */
export function serverSubject(contract: Contract): Subject {
  const { name } = asObject(contract.serverInfo);
  return { kind: 'server', name: typeof name === 'string' ? name : 'server' };
}
