import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Machine } from '@mcpward/clients/internal';
import { readDocument } from '@mcpward/files';
import {
  asArray,
  asObject,
  McpwardError,
  stringifyJson,
  suggest,
  type ExtensionFile,
  type JsonObject,
} from '@mcpward/model';
import { isWithin } from '@mcpward/files/internal';

/** What a marketplace's entry can add to a plugin. */
const components = [
  'hooks',
  'mcpServers',
  'lspServers',
  'monitors',
  'experimental',
  'settings',
  'commands',
  'agents',
  'outputStyles',
];

/** Whether this has the form `name@marketplace`. */
export function isPluginId(text: string): boolean {
  return /^\w[\w.-]*@\w[\w.-]*$/.test(text);
}

/** The plugins that Claude Code has installed for this user, or for a project of theirs. */
export class InstalledPlugins {
  private readonly store: string;

  constructor(
    { env, home }: Machine,
    private readonly project: string,
  ) {
    this.store =
      env.CLAUDE_CODE_PLUGIN_CACHE_DIR ||
      join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'plugins');
  }

  async ids(): Promise<string[]> {
    const registry = await this.registry();
    if (registry)
      return Object.keys(registry).filter((id) => isPluginId(id) && this.installOf(registry, id));
    const cache = join(this.store, 'cache');
    return foldersIn(cache).flatMap((marketplace) =>
      foldersIn(join(cache, marketplace)).map((name) => `${name}@${marketplace}`),
    );
  }

  /** The copy that the client would load. Older ones linger beside it. */
  async folderOf(id: string): Promise<string> {
    const [name = '', marketplace = ''] = id.split('@');
    const copies = join(this.store, 'cache', marketplace, name);
    const registry = await this.registry();
    const install = registry && this.installOf(registry, id);
    if (typeof install?.installPath === 'string') return resolve(this.store, install.installPath);
    const versions =
      typeof install?.version === 'string'
        ? [install.version]
        : registry && !install
          ? []
          : foldersIn(copies);
    const [version, another] = versions.filter(
      (one) => !existsSync(join(copies, one, '.orphaned_at')),
    );
    if (version !== undefined && another === undefined) return join(copies, version);
    throw new McpwardError(
      version === undefined
        ? `The plugin ${id} is not installed for Claude Code here.`
        : `Claude Code has several versions of ${id}, and no record of which it loads.`,
      {
        remedy:
          `Run \`claude plugin install ${id}\`, or name the plugin's folder. ${suggest(id, await this.ids())}`.trim(),
      },
    );
  }

  /** Its entry in its marketplace, as a second manifest, if that adds to it. */
  async entryOf(id: string): Promise<ExtensionFile | undefined> {
    const [name, marketplace = ''] = id.split('@');
    const { installLocation } = asObject(
      await membersAt(join(this.store, 'known_marketplaces.json'), marketplace),
    );
    const folder =
      typeof installLocation === 'string'
        ? installLocation
        : join(this.store, 'marketplaces', marketplace);
    const entries = await membersAt(
      folder.endsWith('.json') ? folder : join(folder, '.claude-plugin', 'marketplace.json'),
      'plugins',
    );
    const entry =
      asArray(entries)
        .map(asObject)
        .find((one) => one.name === name) ?? {};
    const added = Object.entries(entry).filter(([key]) => components.includes(key));
    if (added.length === 0) return undefined;
    const data = { name, ...Object.fromEntries(added) };
    const path = '.claude-plugin/(entry in marketplace.json)';
    return {
      path,
      kind: 'manifest',
      client: 'Claude Code',
      plugin: '.',
      data,
      text: stringifyJson(data, 2),
    };
  }

  private async registry(): Promise<JsonObject | undefined> {
    const plugins = await membersAt(join(this.store, 'installed_plugins.json'), 'plugins');
    return plugins === undefined ? undefined : asObject(plugins);
  }

  /** One for this project wins over the user's. */
  private installOf(registry: JsonObject, id: string): JsonObject | undefined {
    const installs = [registry[id] ?? []].flat().map(asObject);
    return (
      installs.find(
        ({ projectPath }) => typeof projectPath === 'string' && isWithin(projectPath, this.project),
      ) ?? installs.find(({ projectPath }) => projectPath === undefined)
    );
  }
}

async function membersAt(file: string, key: string): Promise<unknown> {
  return existsSync(file) ? (await readDocument(file)).at([key]) : undefined;
}

function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
}
