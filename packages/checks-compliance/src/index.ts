import { definePlugin, type Plugin } from '@mcpward/model';
import { probingRules, watchingRules } from './rules/compliance';
import { errorRules } from './rules/errors';
import { portabilityRules } from './rules/portability';
import { schemaRules } from './rules/schema';

/** The `compliance/`, `errors/`, `schema/` and `portability/` rules, in the order to run them. */
export const compliancePlugin: Plugin = definePlugin({
  name: 'compliance',
  rules: [...schemaRules, ...portabilityRules, ...probingRules, ...errorRules, ...watchingRules],
});
export { portabilityTargets } from './portability/clients';
