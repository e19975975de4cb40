import { entriesOf, type Contract } from './contract';
import { asObject } from './json';

export const appsExtension = 'io.modelcontextprotocol/ui';

/** What ChatGPT's apps called each setting before there was a specification. */
const openAiNames: Readonly<Record<string, string>> = {
  resourceUri: 'outputTemplate',
  visibility: 'visibility',
  csp: 'widgetCSP',
  domain: 'widgetDomain',
};

/** One setting of an app in one spelling. */
export interface Spelling {
  /** From `_meta`. */
  path: readonly string[];
  value: unknown;
}

/** A setting as the specification spells it, in the older flat form, and as ChatGPT does. Hosts differ in which they read. */
export function appSetting(meta: unknown, name: string): Spelling[] {
  const members = asObject(meta);
  const openAi = openAiNames[name];
  const flat = [`ui/${name}`, ...(openAi ? [`openai/${openAi}`] : [])];
  return [
    { path: ['ui', name], value: asObject(members.ui)[name] },
    ...flat.map((key) => ({ path: [key], value: members[key] })),
  ];
}

/** The URIs of the views that a host may show for a tool. */
export function viewsNamedBy(tool: unknown): string[] {
  const { _meta: meta } = asObject(tool);
  if (meta === undefined) return [];
  const uris = appSetting(meta, 'resourceUri').map(({ value }) => value);
  return [...new Set(uris.filter((uri) => typeof uri === 'string'))];
}

export function viewsNamedIn(contract: Contract): string[] {
  const tools = entriesOf(contract, 'tool');
  return [...new Set(tools.flatMap(({ definition }) => viewsNamedBy(definition)))];
}

/** Whether a tool has a view, or says who may call it. A server may keep such a tool for hosts of apps. */
export function belongsToApp(tool: unknown): boolean {
  const { _meta: meta } = asObject(tool);
  if (meta === undefined) return false;
  const settings = [...appSetting(meta, 'resourceUri'), ...appSetting(meta, 'visibility')];
  return settings.some(({ value }) => value !== undefined);
}
