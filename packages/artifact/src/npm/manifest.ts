import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asObject, type JsonObject } from '@mcpward/model';
import { kindOf, programName } from '../command';

/** The `package.json` in a folder; empty if there is none to read. */
export function manifestOf(folder: string): JsonObject {
  try {
    return asObject(
      JSON.parse(new TextDecoder().decode(readFileSync(join(folder, 'package.json')))),
    );
  } catch {
    return {};
  }
}

/** A manifest field that is a string, or an object with a string under `key`. */
export function textOf(field: unknown, key = ''): string | undefined {
  const value = asObject(field)[key] ?? field;
  return typeof value === 'string' ? value : undefined;
}

/** The files of a package's commands, by name. */
export function binsOf({ name, bin }: JsonObject): Map<string, string> {
  const bins = typeof bin === 'string' ? { [programName(String(name))]: bin } : asObject(bin);
  return new Map(Object.entries(bins).map(([command, file]) => [command, String(file)]));
}

/** The command that npx runs when it is given only the package: its one file, or its namesake. */
export function defaultBin(manifest: JsonObject): string | undefined {
  const bins = binsOf(manifest);
  const namesake = programName(String(manifest.name));
  if (new Set(bins.values()).size === 1) return [...bins.keys()][0];
  return bins.has(namesake) ? namesake : undefined;
}

export function hasInstallScript(folder: string, { scripts }: JsonObject): boolean {
  const { preinstall, install, postinstall } = asObject(scripts);
  return Boolean(preinstall || install || postinstall || kindOf(join(folder, 'binding.gyp')));
}

const platformKeys = ['os', 'cpu', 'libc'];

/** Such as `os=darwin,linux cpu=x64`, if a package is not for every platform. */
export function platformsOf(manifest: JsonObject): string | undefined {
  const limits = platformKeys.flatMap((key) => {
    const values = [manifest[key] ?? []].flat().map(String);
    return values.length > 0 ? `${key}=${values.join()}` : [];
  });
  return limits.join(' ') || undefined;
}

/** The manifest fields that `platformsOf` read. */
export function platformFields(platforms = ''): JsonObject {
  const limits = platforms.split(' ').map((limit) => limit.split('='));
  return Object.fromEntries(
    limits.flatMap(([key = '', values = '']) =>
      platformKeys.includes(key) ? [[key, values.split(',')]] : [],
    ),
  );
}
