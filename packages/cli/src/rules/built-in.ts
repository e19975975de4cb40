import { compliancePlugin } from '@mcpward/checks-compliance';
import { poisoningPlugin } from '@mcpward/checks-poisoning';
import type { Rule } from '@mcpward/model';
import { suitesPlugin } from '@mcpward/suites';
import { identityPlugin } from '@mcpward/artifact';

/** In running order. Suites come last, since their calls may change the server. */
export const builtInRules: readonly Rule[] = [
  compliancePlugin,
  poisoningPlugin,
  identityPlugin,
  suitesPlugin,
].flatMap(({ rules }) => rules);
