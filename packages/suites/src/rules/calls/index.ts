import type { Rule } from '@mcpward/model';
import { invalidArguments } from './invalid-arguments';
import { recording } from './recording';
import { undeclaredProperty } from './undeclared-property';
import { unknownTool } from './unknown-tool';

export const callRules: readonly Rule[] = [
  recording,
  unknownTool,
  invalidArguments,
  undeclaredProperty,
];
