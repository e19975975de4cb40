import { compliancePlugin } from '@mcpward/checks-compliance';
import { poisoningPlugin } from '@mcpward/checks-poisoning';
import type { Rule } from '@mcpward/model';

/** Import this only once there is something new to read: it is most of what a check can load. */
export const builtInRules: readonly Rule[] = [...compliancePlugin.rules, ...poisoningPlugin.rules];
