// What `wrap` makes of an entry. The new entry holds all of the old one, so nothing is stored elsewhere.
import { asObject, isObject, type JsonObject } from '@mcpward/model';

/** Neither fetches anything. The npm package `mcpward` is not ours. */
export const launchers = {
  onPath: ['mcpward'],
  // Node finds the copy from any subfolder, while npx stops at the nearest package.json.
  inProject: ['node', '--eval', "import('@mcpward/cli/bin')", 'mcpward'],
} as const;

export const workspace = '${workspaceFolder}';
export const pluginRoot = '${CLAUDE_PLUGIN_ROOT}';

/** Holds a URL that may have a secret in it, since every user of a machine can read a command line. */
export const urlVariable = 'MCPWARD_URL';
/** Goes before a key that the client must no longer act on, and that the guard still reads. */
export const parked = 'mcpward_';
export const headerKeys = ['headers', 'http_headers'];
export const bearerKey = 'bearer_token_env_var';

const headerPrefix = 'MCPWARD_HEADER_';

/** The value of `--from` with no placeholder, since not every client that reads a file fills them in. */
export function ownPathIn(from: string): string {
  const folder = [workspace, pluginRoot].find((placeholder) => from.startsWith(`${placeholder}/`));
  return folder ? from.slice(folder.length + 1) : from;
}

/** A shell drops a variable that has a hyphen in its name. */
export function headerVariable(header: string): string {
  return headerPrefix + header.replaceAll('_', '__').replaceAll('-', '_');
}

export function headerOf(variable: string): string | undefined {
  if (!variable.startsWith(headerPrefix)) return undefined;
  return variable
    .slice(headerPrefix.length)
    .replace(/__?/g, (marks) => (marks === '_' ? '-' : '_'));
}

/** The object that says how a server is started or reached: the entry, or one nested in it. */
export interface Holder {
  settings: JsonObject;
  at: (...keys: string[]) => string[];
  commandKey: string;
}

export function holderIn(entry: JsonObject): Holder {
  const key = ['transport', 'command'].find((one) => {
    const nested = entry[one];
    return isObject(nested) && Object.keys(nested).some((name) => name !== 'type');
  });
  return {
    settings: key ? asObject(entry[key]) : entry,
    at: (...keys) => (key ? [key, ...keys] : keys),
    commandKey: key === 'command' ? 'path' : 'command',
  };
}
