import type { Rule } from '@mcpward/model';

/** The rules that read an extension. */
export const extensionRules: readonly Rule[] = [];
