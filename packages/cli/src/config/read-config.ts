import { asObject, isNumber, isObject, McpwardError, type JsonObject } from '@mcpward/model';
import { isContainer, withFiniteDoubles } from '@mcpward/model/internal';
import { schemaError } from '@mcpward/files/internal';
import type { Config, ServerSettings } from './types';
import { validateConfig } from './validate.generated.js';
import { readYamlFile, type Path, type YamlFile } from '@mcpward/files/yaml';

export interface ConfigFile {
  config: Config;
  source: YamlFile;
}

export async function readConfig(file: string): Promise<ConfigFile> {
  const source = await readYamlFile(file);
  return { config: configIn(source), source };
}

/** Validates a parsed file as a config. */
export function configIn(source: YamlFile): Config {
  const config = source.value() ?? {};
  if (isObject(config)) {
    dropEmptyKeys(config);
    for (const [path, server] of serversOf(config)) {
      dropEmptyKeys(asObject(server));
      keepScalarsAsText(asObject(server), path, source);
    }
  }
  if (!isConfig(config)) throw schemaError(validateConfig.errors ?? [], source);
  checkMeaning(config, source);
  return config;
}

/** The compiled schema knows only finite doubles, so it is shown the nearest for each exact number. */
function isConfig(value: unknown): value is Config {
  return validateConfig(withFiniteDoubles(value));
}

/** Each server that a config defines, with its path in the file. */
function serversOf<Server>(config: {
  server?: Server;
  servers?: Record<string, Server>;
}): [Path, Server][] {
  const named = Object.entries(config.servers ?? {}).map(([name, server]): [Path, Server] => [
    ['servers', name],
    server,
  ]);
  return config.server === undefined ? named : [[['server'], config.server], ...named];
}

/** A key whose entries are all commented out reads as null, and means nothing. */
function dropEmptyKeys(section: JsonObject): void {
  for (const [key, value] of Object.entries(section)) {
    if (value === null && key !== 'command' && key !== 'url') Reflect.deleteProperty(section, key);
  }
}

/** Arguments, variables and headers are text, whatever YAML makes of `8080` or `true`. */
function keepScalarsAsText(server: JsonObject, path: Path, source: YamlFile): void {
  for (const section of ['args', 'env', 'headers']) {
    const values = server[section];
    if (!isContainer(values)) continue;
    for (const [key, value] of Object.entries(values)) {
      if (!isNumber(value) && typeof value !== 'boolean') continue;
      Reflect.set(values, key, source.sourceOf([...path, section, key]) ?? String(value));
    }
  }
}

type Refuse = (path: Path, message: string, remedy: string) => never;

/** The mistakes that a schema cannot see, or cannot explain. */
function checkMeaning(config: Config, source: YamlFile): void {
  const refuse: Refuse = (path, message, remedy) => {
    throw new McpwardError(message, { location: source.locate(path), remedy });
  };
  if (config.server && config.servers) {
    refuse(
      ['server'],
      'Both "server" and "servers" are set.',
      'Move this one under "servers", with a name.',
    );
  }
  for (const [path, server] of serversOf(config)) checkServer(server, path, refuse);
  config.ignore?.forEach(({ until }, index) => {
    if (until === undefined || isCalendarDay(until)) return;
    refuse(['ignore', index, 'until'], `"${until}" is not a date.`, 'Write it as YYYY-MM-DD.');
  });
}

function checkServer(server: ServerSettings, path: Path, refuse: Refuse): void {
  server.volatile?.forEach((pattern, index) => {
    try {
      new RegExp(pattern);
    } catch (error) {
      refuse(
        [...path, 'volatile', index],
        `${String(error)}.`,
        'Escape special characters with \\, inside single quotes.',
      );
    }
  });
  const { drift } = server.checks ?? {};
  if (path[0] === 'servers' && typeof drift === 'object' && drift.baseline !== undefined) {
    refuse(
      [...path, 'checks', 'drift', 'baseline'],
      'All servers share one lockfile.',
      'Set checks.drift.baseline at the top level.',
    );
  }
}

function isCalendarDay(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === text;
}
