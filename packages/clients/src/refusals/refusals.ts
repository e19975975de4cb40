import { existsSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { parseJson, readText, readToml } from '@mcpward/files';
import { asArray, asObject, type JsonObject } from '@mcpward/model';
import { isWithin } from '@mcpward/files/internal';
import type { Machine } from '../machine';

/** A file that lists servers, as its client comes to it. */
export interface Listing extends Machine {
  file: string;
  /** Where the client is open. */
  project: string;
  /** Whether the file is that project's, and not the user's or a plugin's. */
  isProjects: boolean;
  /** The id of the installed plugin that the file is part of, and its folder. */
  plugin?: { id: string; folder: string };
}

/** The setting for which a client does not start a server, if there is one. */
export type Refusal = (name: string, written: JsonObject) => string | undefined;

/** Reads all of a client's settings that can keep the servers of one file from starting. */
export type Refusals = (listing: Listing) => Promise<Refusal>;

export interface Settings {
  at: (...path: string[]) => unknown;
  /** For a message: a key, with the file that has it. */
  cite: (key?: string) => string;
}

/** Those of the files that exist, in the order given. */
export function readSettings(listing: Listing, files: readonly string[]): Promise<Settings[]> {
  const present = [...new Set(files)].filter((file) => existsSync(file));
  return Promise.all(
    present.map(async (file): Promise<Settings> => {
      const value = await valueOf(file);
      const shown = shortPath(file, listing);
      return {
        at: (...path) => path.reduce(memberOf, value),
        cite: (key) => (key === undefined ? shown : `\`${key}\` in ${shown}`),
      };
    }),
  );
}

/** The first of the files whose list at this path has the name. */
export function naming(
  files: readonly Settings[],
  path: string[],
  name: string,
): Settings | undefined {
  return files.find(({ at }) => asArray(at(...path)).includes(name));
}

/** Of files in rising precedence, the one that decides a setting. */
export function deciding(files: readonly Settings[], ...path: string[]): Settings | undefined {
  return files.findLast(({ at }) => at(...path) !== undefined);
}

/** For a client that merges the entries of one name from all its files, in rising precedence. */
export function switchedOff(
  files: readonly Settings[],
  section: string,
  name: string,
): string | undefined {
  const path = [section, name, 'enabled'];
  const file = deciding(files, ...path);
  return file?.at(...path) === false ? file.cite('enabled') : undefined;
}

async function valueOf(file: string): Promise<unknown> {
  const text = await readText(file);
  if (text.trim() === '') return undefined;
  if (file.endsWith('.toml')) return (await readToml(text, file)).value;
  return parseJson(text, file, { allowRepeatedKeys: true });
}

function memberOf(parent: unknown, key: string): unknown {
  return Object.hasOwn(asObject(parent), key) ? asObject(parent)[key] : undefined;
}

function shortPath(file: string, { project, home }: Listing): string {
  const from = (folder: string): string => relative(folder, file).replaceAll(sep, '/');
  if (isWithin(project, file) && !(isWithin(project, home) && isWithin(home, file)))
    return from(project);
  return isWithin(home, file) ? `~/${from(home)}` : file;
}
