import { McpwardError, suggest, type Rule } from '@mcpward/model';
import { missingFact } from '@mcpward/model/internal';
import { rulesNamedIn } from '../config/rules-named';
import type { Project } from '../project';
import { builtInRules } from './built-in';
import { catalogue } from './catalogue';
import { loadPlugins } from './plugins';

/** Every rule that this project can run. A setting for a rule that does not exist is an error. */
export async function loadRules(project: Project): Promise<Rule[]> {
  const pluginRules = await loadPlugins(project);
  const known = catalogue(pluginRules).map(({ id }) => id);
  const unknown = rulesNamedIn(project.config).find(({ id }) => !known.includes(id));
  if (unknown !== undefined) {
    throw new McpwardError(`There is no rule "${unknown.id}".`, {
      location: project.source?.locate(unknown.path),
      remedy: suggest(unknown.id, known),
    });
  }
  return [...builtInRules, ...pluginRules];
}

/** The rules that need nothing but a contract. */
export async function loadContractRules(project: Project): Promise<Rule[]> {
  return (await loadRules(project)).filter((rule) => !missingFact(rule, { contract: {} }));
}
