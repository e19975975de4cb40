import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { familyOf, rulesOf } from '@mcpward/gate/internal';
import { asObject, isObject, McpwardError, messageOf, type Rule } from '@mcpward/model';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { Project } from '../project';

/** Spelt out, so that loading a plugin loads no built-in rule. A test holds it to the catalogue. */
export const builtInFamilies = [
  ...['behavioral', 'calls', 'collision', 'compliance', 'config', 'drift', 'errors'],
  ...['extension', 'flow', 'identity', 'latency', 'portability', 'schema', 'security'],
];

/** The rules of the config's plugins. A plugin that cannot be used is named in the error. */
export async function loadPlugins({ config, root, source }: Project): Promise<Rule[]> {
  const rules = new Map<string, Rule>();
  for (const [index, specifier] of (config.plugins ?? []).entries()) {
    try {
      const url = pluginUrl(specifier, root);
      const { default: plugin } = asObject(await import(url));
      if (!isObject(plugin)) throw new Error('it has no default export');
      for (const rule of rulesOf(plugin)) {
        if (rules.has(rule.id)) throw new Error(`there is already a rule ${rule.id}`);
        if (builtInFamilies.includes(familyOf(rule.id)))
          throw new Error(`${rule.id} is in a built-in family`);
        rules.set(rule.id, blamingPlugin(rule, specifier, url));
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

/** What a rule throws is a fault of its plugin, and not of the server that it was checking. */
function blamingPlugin(rule: Rule, specifier: string, url: string): Rule {
  const check: Rule['check'] = async (context) => {
    try {
      await rule.check(context);
    } catch (cause) {
      // Such as a server that has ended.
      if (cause instanceof McpwardError) throw cause;
      const file = fileURLToPath(url);
      throw new McpwardError(messageOf(cause), {
        location: { file, line: lineIn(cause, [url, file]) },
        remedy: `The plugin ${specifier} threw this. Fix it, or turn ${rule.id} off under \`rules\`.`,
        cause,
      });
    }
  };
  return { ...rule, check };
}

/** A stack names an ES module by its URL, and a CommonJS one by its path. */
function lineIn(error: unknown, names: readonly string[]): number | undefined {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const lines = names.map((name) => Number.parseInt(stack.split(`${name}:`)[1] ?? ''));
  return lines.find((line) => line > 0);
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
