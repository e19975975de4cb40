import { identityPlugin } from '@mcpward/artifact';
import { compliancePlugin } from '@mcpward/checks-compliance';
import { poisoningPlugin } from '@mcpward/checks-poisoning';
import { extensionRules } from '@mcpward/extensions/rules';
import { commandRules, gateRules } from '@mcpward/gate/internal';
import { groupBy, type Rule, type RuleInfo } from '@mcpward/model';
import { suitesPlugin } from '@mcpward/suites';
import { comparisonRules } from '@mcpward/suites/internal';

/** In running order. Suites come last, since their calls may change the server. */
export const builtInRules: readonly Rule[] = [
  compliancePlugin,
  poisoningPlugin,
  identityPlugin,
  suitesPlugin,
].flatMap(({ rules }) => rules);

/** Every id that can appear in a report, once. */
export function catalogue(pluginRules: readonly Rule[] = []): RuleInfo[] {
  const all = [
    ...builtInRules,
    ...extensionRules,
    ...comparisonRules,
    ...gateRules,
    ...commandRules,
  ];
  return [...[...groupBy(all, ({ id }) => id).values()].map(([first]) => first), ...pluginRules];
}
