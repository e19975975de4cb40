import { definePlugin, type ContractRule } from '@mcpward/model';
import { descriptionCollision } from './rules/collision/description-collision';
import { toolName } from './rules/collision/tool-name';
import { annotationMismatch } from './rules/security/annotation-mismatch';
import { hiddenText } from './rules/security/hidden-text';
import { hiddenUnicode } from './rules/security/hidden-unicode';
import { obfuscation } from './rules/security/obfuscation';
import { suspiciousText } from './rules/security/suspicious-text';
import { sentenceRules } from './rules/sentence-rules';

/** Every check here must be synchronous, since `scanContract` does not wait for one. */
export const rules: readonly ContractRule[] = [
  ...sentenceRules,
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
