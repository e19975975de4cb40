// What the specification's schema says of the objects that a server sends.
import { isNumber } from '@mcpward/model';
import { flag, integer, kind, oneOf, text, type Members } from './shape';

const icons: Members = {
  icons: [{ 'src!': text, mimeType: text, sizes: [text], theme: oneOf('light', 'dark') }],
};

const labels: Members = { title: text, _meta: {}, ...icons };

const annotations: Members = {
  audience: [oneOf('user', 'assistant')],
  priority: kind('a number from 0 to 1', (n) => isNumber(n) && Number(n) >= 0 && Number(n) <= 1),
  lastModified: text,
};

const resourceLike: Members = {
  ...labels,
  'name!': text,
  description: text,
  mimeType: text,
  annotations,
};

/** A tool's name, description, schemas and hints are left to rules of their own. */
export const definitionShapes = {
  tool: { ...labels, execution: { taskSupport: oneOf('forbidden', 'optional', 'required') } },
  prompt: {
    ...labels,
    'name!': text,
    description: text,
    arguments: [{ 'name!': text, title: text, description: text, required: flag }],
  },
  resource: { ...resourceLike, 'uri!': text, size: integer },
  resourceTemplate: { ...resourceLike, 'uriTemplate!': text },
} satisfies Record<string, Members>;

export const implementationShape: Members = {
  ...icons,
  'name!': text,
  'version!': text,
  title: text,
  description: text,
  websiteUrl: text,
};

export const capabilitiesShape: Members = {
  tools: { listChanged: flag },
  prompts: { listChanged: flag },
  resources: { listChanged: flag, subscribe: flag },
  logging: {},
  completions: {},
  tasks: {},
  experimental: {},
  extensions: {},
};

/** The members of a content block, by its `type`. */
export const contentShapes = new Map<string, Members>([
  ['text', { 'text!': text }],
  ['image', { 'data!': text, 'mimeType!': text }],
  ['audio', { 'data!': text, 'mimeType!': text }],
  ['resource', { 'resource!': { 'uri!': text } }],
  ['resource_link', { 'uri!': text, 'name!': text }],
]);
