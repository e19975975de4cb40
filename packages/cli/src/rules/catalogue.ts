import type { Rule, RuleInfo } from '@mcpward/model';
import { comparisonRules } from '@mcpward/suites/internal';
import { builtInRules } from './built-in';
import { ownRules } from './own-rules';

/** Every id that can appear in a report. */
export function catalogue(pluginRules: readonly Rule[] = []): RuleInfo[] {
  return [...builtInRules, ...comparisonRules, ...ownRules, ...pluginRules];
}
