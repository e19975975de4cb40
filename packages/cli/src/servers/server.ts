import { mapPlaces } from '@mcpward/canonicalize/internal';
import { overlay } from '@mcpward/gate/internal';
import { McpwardError, type Location } from '@mcpward/model';
import type { ServerSettings, SharedSettings } from '../config/types';
import { expandVariables } from '@mcpward/clients/variables';
import type { Path, YamlFile } from '@mcpward/files/yaml';
import type { Secrets } from '@mcpward/secrets';

/** A server that a command works on. Nothing is expanded until it is needed, so offline commands need no secret. */
export interface Server {
  name: string;
  /** Its own settings over the top-level ones, as written. */
  settings: ServerSettings;
  /** The folder that its relative paths start from. */
  root: string;
  location?: Location;
  suitesAt?: { source: YamlFile; path: Path };
  /** Replaces the variables in each string, and adds their values to `secrets`. */
  expand: <Value>(value: Value, secrets?: Secrets) => Value;
}

/** What all the servers of one command have in common. */
export interface Surroundings {
  root: string;
  env: NodeJS.ProcessEnv;
  secrets: Secrets;
  shared: SharedSettings;
  source?: YamlFile;
}

export interface ServerEntry {
  name: string;
  settings: ServerSettings;
  /** Its path in the config, if it is written there. */
  path?: Path;
  /** Its place in a client config, if it comes from one. */
  location?: Location;
  /** Values that a client supplies besides the environment, such as its workspace folder. */
  variables?: Record<string, string>;
}

export function createServer(entry: ServerEntry, surroundings: Surroundings): Server {
  const { name, settings, path, variables = {} } = entry;
  const { root, shared, source, env } = surroundings;
  const location = entry.location ?? (path && source?.locate(path));
  const known = new Map(Object.entries({ ...env, ...variables }));

  const onMissing = (variable: string): never => {
    throw new McpwardError(`The variable ${variable} is not set.`, {
      location: entry.location ?? source?.locateText(`\${${variable}`, location?.line),
      remedy: `Set it, or give a default: \${${variable}:-value}.`,
    });
  };
  return {
    name,
    settings: { ...settings, ...sharedUnder(settings, shared) },
    root,
    location,
    suitesAt: source && {
      source,
      path: path && settings.suites ? [...path, 'suites'] : ['suites'],
    },
    expand: (value, secrets = surroundings.secrets) =>
      mapPlaces(value, (text, { isKey }) =>
        isKey
          ? text
          : expandVariables(text, {
              // Asking `env` itself keeps Windows' variables blind to case.
              valueOf: (variable) =>
                known.get(variable) ?? (Object.hasOwn(env, variable) ? env[variable] : undefined),
              onUse: (variable, secret) => secrets.addVariable(variable, secret),
              onMissing,
            }),
      ),
  };
}

function sharedUnder(own: SharedSettings, shared: SharedSettings): SharedSettings {
  return {
    checks: overlay(shared.checks, own.checks),
    expect: overlay(shared.expect, own.expect),
    timeouts: overlay(shared.timeouts, own.timeouts),
    client: { ...shared.client, ...own.client },
    suites: own.suites ?? shared.suites,
  };
}
