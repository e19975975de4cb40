import { familyOf, infoOf } from '@mcpward/gate/internal';
import { McpwardError, suggest, type RuleInfo } from '@mcpward/model';
import { formatRule, formatRuleList } from '@mcpward/reporters/internal';
import { loadProject, type ProjectOptions } from '../project';
import type { ReportOptions } from '../report/destinations';
import { printDocument, wantsJson } from '../report/document';
import { catalogue } from '../rules/catalogue';
import { loadPlugins } from '../rules/plugins';

/** Prints a rule's help. Given a family, or nothing, it lists rules. */
export async function explain(
  id: string | undefined,
  options: ProjectOptions & ReportOptions,
): Promise<number> {
  wantsJson('explain', options);
  // A built-in rule is explained even where the config is broken.
  const builtIn = id === undefined ? undefined : find(id, catalogue());
  const rules = builtIn ? [] : catalogue(await loadPlugins(await loadProject(options)));
  const rule = builtIn ?? find(id, rules);
  const listed = rules.filter((candidate) => id === undefined || familyOf(candidate.id) === id);
  if (id !== undefined && !rule && listed.length === 0) {
    const ids = rules.map((known) => known.id);
    throw new McpwardError(`There is no rule "${id}".`, {
      remedy: `${suggest(id, ids)} \`mcpward explain\` lists them all.`,
    });
  }
  await printDocument(options, {
    json: rule ? infoOf(rule) : listed.map(infoOf),
    text: (style) => (rule ? formatRule(rule, style) : formatRuleList(listed)),
  });
  return 0;
}

/** Also by the spelling that SARIF uses, or by a drift class alone. */
function find(id: string | undefined, rules: readonly RuleInfo[]): RuleInfo | undefined {
  return rules.find((rule) =>
    [rule.id, rule.id.replace('/', '-'), rule.id.replace('drift/', '')].includes(id ?? ''),
  );
}
