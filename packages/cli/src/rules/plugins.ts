import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asObject, isObject, McpwardError, messageOf, type Rule } from '@mcpward/model';
import { factNames } from '@mcpward/model/internal';
import { resolve as resolveImport } from 'import-meta-resolve';
import { familyOf } from '../policy/judge';
import type { Project } from '../project';
import { catalogue } from './catalogue';

/** The rules of the config's plugins. A plugin that cannot be used is named in the error. */
export async function loadPlugins({ config, root, source }: Project): Promise<Rule[]> {
  const builtInFamilies = new Set(catalogue().map(({ id }) => familyOf(id)));
  const rules = new Map<string, Rule>();
  for (const [index, specifier] of (config.plugins ?? []).entries()) {
    try {
      for (const rule of rulesOf(await import(pluginUrl(specifier, root)))) {
        if (rules.has(rule.id)) throw new Error(`there is already a rule ${rule.id}`);
        if (builtInFamilies.has(familyOf(rule.id)))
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

function rulesOf(module: unknown): Rule[] {
  const plugin = asObject(module).default;
  if (!isObject(plugin)) throw new Error('it has no default export');
  if (typeof plugin.name !== 'string') throw new Error('it has no "name"');
  if (!Array.isArray(plugin.rules)) throw new Error('it has no list of "rules"');
  return plugin.rules.map((rule: unknown, index) => {
    assertRule(rule, index);
    return rule;
  });
}

function assertRule(candidate: unknown, index: number): asserts candidate is Rule {
  const { id, severity, summary, help, needs = 'contract', check } = asObject(candidate);
  if (typeof id !== 'string' || !/^[\w@][\w./-]*\/[\w.-]+$/.test(id)) {
    throw new Error(`rules[${index}] needs an id such as "acme/needs-title"`);
  }
  const facts = [needs].flat();
  const requirements: [boolean, string][] = [
    [
      severity === 'error' || severity === 'warning' || severity === 'info',
      'a "severity" of error, warning or info',
    ],
    [typeof summary === 'string', 'a "summary"'],
    [typeof help === 'string', 'a "help" text'],
    [
      facts.length > 0 &&
        facts.every((fact) => typeof fact === 'string' && Object.hasOwn(factNames, fact)),
      `a "needs" among ${Object.keys(factNames).join(', ')}`,
    ],
    [typeof check === 'function', 'a "check" function'],
  ];
  const unmet = requirements.find(([isMet]) => !isMet);
  if (unmet) throw new Error(`${id} must have ${unmet[1]}`);
}
