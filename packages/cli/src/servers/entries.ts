import { overlay, pinNameFor } from '@mcpward/gate/internal';
import type { Config, LaunchSettings } from '../config/types';
import { escapeVariables } from '@mcpward/secrets/variables';
import type { ServerEntry } from './server';

/** The servers under `server` or `servers`. */
export function writtenEntries({ server, servers = {} }: Config): ServerEntry[] {
  if (server) return [{ name: 'default', settings: server, path: ['server'] }];
  return Object.entries(servers).map(([name, settings]) => ({
    name,
    settings,
    path: ['servers', name],
  }));
}

/** A written entry adds to the imported one of its name. */
export function mergeEntries(
  imported: readonly ServerEntry[],
  written: readonly ServerEntry[],
): ServerEntry[] {
  const entries = new Map(imported.map((entry) => [entry.name, entry]));
  for (const entry of written) {
    const beneath = entries.get(entry.name);
    const settings = overlay(beneath?.settings ?? {}, entry.settings);
    entries.set(entry.name, { ...beneath, ...entry, settings });
  }
  return [...entries.values()];
}

/** The entry, and the same again for each further kind of client that it is pinned for. */
export function withClientKinds(entry: ServerEntry): ServerEntry[] {
  const { clients = {}, ...settings } = entry.settings;
  const kinds = Object.entries(clients).map(([kind, client]) => ({
    ...entry,
    name: pinNameFor(entry.name, kind),
    // Its cases and recordings are about the server, and have run once already.
    settings: { ...settings, client, suites: [], calls: undefined },
  }));
  return [entry, ...kinds];
}

/** It is started as typed, and keeps whatever else the config says of a server of its name. */
export function entryOnTheLine(
  name: string,
  typed: LaunchSettings,
  { config, cwd: typedIn }: { config: Config; cwd: string },
): ServerEntry {
  const written = writtenEntries(config).find((entry) => entry.name === name);
  const { transport, command, args, env, inherit_env, cwd, url, headers, oauth, ...rest } =
    written?.settings ?? {};
  const place = typed.command === undefined ? {} : { cwd: escapeVariables(typedIn) };
  return { ...written, name, settings: { ...rest, ...typed, ...place } };
}
