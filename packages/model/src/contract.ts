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
  /** The entries of the skills extension. A file's `digest` and `size` stay only if they did not match it. */
  skills?: readonly Resource[];
  /** What reading each file of those skills gave. */
  skillFiles?: readonly Content[];
  /** What reading each app view that a tool names gave. */
  views?: readonly View[];
  /** Of a server with skills or views: the tools that a client without those extensions gets otherwise, or alone. */
  fallbackTools?: readonly Tool[];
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

/** It has one of `text`, `blob` and `digest`, or none if it could not be read. */
export interface Content {
  uri: string;
  /** Also for a blob that holds text. */
  text?: string;
  blob?: string;
  /** In a pin, in place of a blob or of a view's text. */
  digest?: string;
  [field: string]: unknown;
}

export interface View {
  uri: string;
  /** Empty if it could not be read. */
  contents: readonly Content[];
}

/** What can be pinned as a whole. */
export const pinnedKinds = ['server', 'extension'] as const;

/** What a change or a finding is about. What a server serves by URI has that as its name, and an extension's file its path. */
export interface Subject {
  kind: (typeof pinnedKinds)[number] | PinnedList['kind'];
  name: string;
}

/** The four lists of the core protocol, and how each is fetched and keyed. */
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

export const skillList = {
  kind: 'skill',
  member: 'skills',
  key: 'uri',
  method: 'skills/list',
} as const;

/** Every list of a contract: those four, and what the skills and apps extensions serve. */
export const pinnedLists = [
  ...contractLists,
  skillList,
  { kind: 'file', member: 'skillFiles', key: 'uri' },
  { kind: 'view', member: 'views', key: 'uri' },
  { kind: 'fallbackTool', member: 'fallbackTools', key: 'name' },
] as const;

export type PinnedList = (typeof pinnedLists)[number];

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
export function nameOf(definition: unknown, list: PinnedList): string {
  const name = asObject(definition)[list.key];
  return typeof name === 'string' ? name : '(unnamed)';
}

/** The entries of one kind, or of all, in the order sent. */
export function entriesOf(contract: Contract, kind?: PinnedList['kind']): Entry[] {
  return pinnedLists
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
