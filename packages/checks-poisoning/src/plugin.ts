import { definePlugin, type ContractRule } from '@mcpward/model';
import { descriptionCollision } from './rules/collision/description-collision';
import { toolName } from './rules/collision/tool-name';
import { annotationMismatch } from './rules/security/annotation-mismatch';
import { concealment } from './rules/security/concealment';
import { contextHarvest } from './rules/security/context-harvest';
import { exfiltration } from './rules/security/exfiltration';
import { hiddenText } from './rules/security/hidden-text';
import { hiddenUnicode } from './rules/security/hidden-unicode';
import { injectionPattern } from './rules/security/injection-pattern';
import { obfuscation } from './rules/security/obfuscation';
import { secretInSchema } from './rules/security/secret-in-schema';
import { sensitiveRead } from './rules/security/sensitive-read';
import { shadowing } from './rules/security/shadowing';
import { suspiciousText } from './rules/security/suspicious-text';
import { unrelatedAction } from './rules/security/unrelated-action';

/** Every check here must be synchronous, since `scanContract` does not wait for one. */
export const rules: readonly ContractRule[] = [
  injectionPattern,
  concealment,
  sensitiveRead,
  contextHarvest,
  secretInSchema,
  exfiltration,
  shadowing,
  unrelatedAction,
  suspiciousText,
  hiddenUnicode,
  hiddenText,
  obfuscation,
  annotationMismatch,
  toolName,
  descriptionCollision,
];

/** The `security/` and `collision/` rules. */
export const poisoningPlugin = definePlugin({ name: 'poisoning', rules });
