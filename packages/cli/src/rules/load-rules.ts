import { identityPlugin } from '@mcpward/artifact';
import { checkOptions, commandRules, gateRules } from '@mcpward/gate/internal';
import { McpwardError, suggest, type Rule } from '@mcpward/model';
import { rulesNamedIn } from '../config/rules-named';
import type { Project } from '../project';
import type { Server } from '../servers/server';

/**
 * The rules to run beside the gate's own: those on identity, and the plugins'. A setting for a rule
 * that does not exist is an error, and so are options that one of these servers' rules does not take.
 */
export async function loadRules(
  project: Project,
  servers: readonly Pick<Server, 'name'>[],
): Promise<Rule[]> {
  const { config, source } = project;
  const plugins = config.plugins ? await (await import('./plugins')).loadPlugins(project) : [];
  const added = [...identityPlugin.rules, ...plugins];
  const named = rulesNamedIn(config);
  const atHand = new Set([...gateRules, ...commandRules, ...added].map(({ id }) => id));
  // The other built-in rules are slow to load, and most runs need none of them.
  const others = named.every(({ id }) => atHand.has(id)) ? undefined : await import('./catalogue');

  const known = others?.catalogue(plugins).map(({ id }) => id);
  const unknown = named.find(({ id }) => known?.includes(id) === false);
  if (unknown) {
    throw new McpwardError(`There is no rule "${unknown.id}".`, {
      location: source?.locate(unknown.path),
      remedy: suggest(unknown.id, known ?? []),
    });
  }
  await checkOptions(
    [...(others?.builtInRules ?? []), ...plugins],
    servers.map(({ name }) => name),
    { policy: config, locate: (path) => source?.locate(path) },
  );
  return added;
}
