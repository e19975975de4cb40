import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { familyOf, rulesOf } from '@mcpward/gate/internal';
import { asObject, isObject, McpwardError, messageOf, type Rule } from '@mcpward/model';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { Project } from '../project';

/** Spelt out, so that loading a plugin loads no built-in rule. A test holds it to the catalogue. */
export const builtInFamilies = [
  ...['behavioral', 'calls', 'collision', 'compliance', 'config', 'drift', 'errors'],
  ...['identity', 'latency', 'portability', 'schema', 'security'],
];

/** The rules of the config's plugins. A plugin that cannot be used is named in the error. */
export async function loadPlugins({ config, root, source }: Project): Promise<Rule[]> {
  const rules = new Map<string, Rule>();
  for (const [index, specifier] of (config.plugins ?? []).entries()) {
    try {
      const { default: plugin } = asObject(await import(pluginUrl(specifier, root)));
      if (!isObject(plugin)) throw new Error('it has no default export');
      for (const rule of rulesOf(plugin)) {
        if (rules.has(rule.id)) throw new Error(`there is already a rule ${rule.id}`);
        if (builtInFamilies.includes(familyOf(rule.id)))
          throw new Error(`${rule.id} is in a built-in family`);
        rules.set(rule.id, rule);
      }
    } catch (error) {
      throw new McpwardError(`The plugin ${specifier} cannot be loaded: ${messageOf(error)}`, {
        location: source?.locate(['plugins', index]),
        remedy:
          'Name a file relative to the config, or an installed package, whose default export is { name, rules }.',
      });
    }
  }
  return [...rules.values()];
}

/** A package is looked for from the config's folder, not from wherever the CLI is installed. */
export function pluginUrl(specifier: string, root: string): string {
  const path = resolve(root, specifier);
  const isFile = /\.[cm]?[jt]s$/.test(specifier) && existsSync(path);
  if (!isFile && !specifier.startsWith('.') && !isAbsolute(specifier)) {
    return resolveImport(specifier, pathToFileURL(`${root}/`).href);
  }
  if (!existsSync(path)) throw new Error('there is no such file');
  return pathToFileURL(path).href;
}
