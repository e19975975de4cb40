import type { Launchable } from '@mcpward/clients/internal';
import { overlay } from '@mcpward/gate/internal';
import type { Location } from '@mcpward/model';
import type { ServerSettings, SharedSettings } from '../config/types';
import type { Path, YamlFile } from '@mcpward/files/yaml';
import type { Secrets } from '@mcpward/secrets';
import { createExpander } from '@mcpward/secrets/variables';

/** A server that a command works on. */
export interface Server extends Launchable {
  /** Its own settings over the top-level ones, as written. */
  settings: ServerSettings;
  suitesAt?: { source: YamlFile; path: Path };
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
  const { name, settings, path, variables } = entry;
  const { root, shared, source, env, secrets } = surroundings;
  const location = entry.location ?? (path && source?.locate(path));
  const locate = (text: string): Location | undefined =>
    entry.location ?? source?.locateText(text, location?.line);
  return {
    name,
    settings: { ...settings, ...sharedUnder(settings, shared) },
    root,
    location,
    suitesAt: source && {
      source,
      path: path && settings.suites ? [...path, 'suites'] : ['suites'],
    },
    expand: createExpander({ env, variables, secrets, locate }),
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
