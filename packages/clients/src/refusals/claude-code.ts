import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asArray, asObject, isObject, type JsonObject } from '@mcpward/model';
import { expandKnown } from '@mcpward/secrets/variables';
import { matchesGlob } from '@mcpward/model/internal';
import { pathsOf } from '../machine';
import {
  deciding,
  naming,
  readSettings,
  type Listing,
  type Refusals,
  type Settings,
} from './refusals';

/** Where an administrator puts Claude Code's files, on each system. */
export const managedFolders = [
  '/etc/claude-code',
  '/Library/Application Support/ClaudeCode',
  '<ProgramFiles>/ClaudeCode',
];

export const claudeCode: Refusals = async (listing) => {
  const { env, home, file, project, isProjects, plugin } = listing;
  const read = (...files: string[]): Promise<Settings[]> => readSettings(listing, files);
  const managedFiles = (name: string): string[] =>
    pathsOf(
      managedFolders.map((folder) => `${folder}/${name}`),
      listing,
    );

  const managed = await read(
    ...managedFiles('managed-settings.json'),
    ...managedFiles('managed-settings.d/*').filter((path) => path.endsWith('.json')),
  );
  const own = await read(
    join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    join(project, '.claude/settings.json'),
    join(project, '.claude/settings.local.json'),
  );
  const settings = [...own, ...managed];
  const state = await read(
    join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    ...(basename(file) === '.claude.json' ? [file] : []),
  );
  const exclusive = managedFiles('managed-mcp.json');
  const [onlyList] = exclusive.includes(file) ? [] : await read(...exclusive);
  const wholeFile = onlyList?.cite() ?? (await pluginOff(listing, settings));
  const managedOnly = managed.some(({ at }) => at('allowManagedMcpServersOnly') === true);

  // It writes a Windows path with either kind of slash.
  const inState = (key: string, name: string): string | undefined =>
    [project, project.replaceAll('\\', '/')]
      .map((folder) => naming(state, ['projects', folder, key], name))
      .find(Boolean)
      ?.cite(key);
  const unapproved = (name: string, key = 'disabledMcpjsonServers'): string | undefined =>
    naming(settings, [key], name)?.cite(key) ?? inState(key, name);
  const scope = plugin ? `plugin:${plugin.id.replace(/@.*/s, '')}:` : '';
  const variables = { ...env, CLAUDE_PLUGIN_ROOT: plugin?.folder ?? dirname(file) };

  return (name, written) =>
    wholeFile ??
    (isProjects ? unapproved(name) : undefined) ??
    inState('disabledMcpServers', scope + name) ??
    byPolicy(
      { name: scope + name, written, variables },
      settings,
      managedOnly ? managed : settings,
    );
};

async function pluginOff(
  listing: Listing,
  settings: readonly Settings[],
): Promise<string | undefined> {
  if (!listing.plugin) return undefined;
  const { id, folder } = listing.plugin;
  const chosen = deciding(settings, 'enabledPlugins', id);
  if (chosen)
    return chosen.at('enabledPlugins', id) === false ? chosen.cite('enabledPlugins') : undefined;
  const [manifest] = await readSettings(listing, [join(folder, '.claude-plugin/plugin.json')]);
  return manifest?.at('defaultEnabled') === false ? manifest.cite('defaultEnabled') : undefined;
}

interface Server {
  name: string;
  written: JsonObject;
  variables: NodeJS.ProcessEnv;
}

/** A denial in any file wins. The allowlists are joined, and there a name counts only as a last resort. */
function byPolicy(
  server: Server,
  denying: readonly Settings[],
  allowing: readonly Settings[],
): string | undefined {
  const rulesOf = ({ at }: Settings, key: string): JsonObject[] => asArray(at(key)).map(asObject);
  const denial = denying.find((file) =>
    rulesOf(file, 'deniedMcpServers').some((rule) => matches(rule, server)),
  );
  if (denial) return denial.cite('deniedMcpServers');

  // A list that the client would not accept must not take a server out of the check.
  const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isObject);
  const lists = allowing.filter(({ at }) => isList(at('allowedMcpServers')));
  const rules = lists.flatMap((file) => rulesOf(file, 'allowedMcpServers'));
  const exact = rules.filter((rule) => (server.written.url ? rule.serverUrl : rule.serverCommand));
  const isAllowed = (exact.length > 0 ? exact : rules).some((rule) => matches(rule, server));
  return isAllowed ? undefined : lists.at(-1)?.cite('allowedMcpServers');
}

function matches(
  { serverName, serverCommand, serverUrl }: JsonObject,
  { name, written: { command, args, url }, variables }: Server,
): boolean {
  const expand = (text: unknown): unknown =>
    typeof text === 'string' ? expandKnown(text, variables) : text;
  if (typeof serverUrl === 'string')
    return typeof url === 'string' && fitsUrl(String(expand(url)), String(expand(serverUrl)));
  if (Array.isArray(serverCommand))
    return isDeepStrictEqual(serverCommand.map(expand), [command, ...asArray(args)].map(expand));
  return serverName === name;
}

/** A pattern with no path stands for any. Only the path has letter case. */
function fitsUrl(url: string, pattern: string): boolean {
  const split = (text: string): [origin: string, path?: string] => {
    const [, origin = text, path] = /^((?:[^/]*\/\/)?[^/]*)(\/.*)?$/s.exec(text) ?? [];
    return [origin.toLowerCase().replace(/\.(?=(?::[\d*]+)?$)/, ''), path];
  };
  const [origin, path = '/'] = split(url);
  const [origins, paths = '*'] = split(pattern);
  return matchesGlob(origins, origin) && matchesGlob(paths, path);
}
