import { hash } from 'node:crypto';
import { stableJson, type Contract, type Subject } from '@mcpward/model';
import { canonicalDefinition, canonicalJson } from './canonical-form';

/** `sha256:` and the hex digest of the text in UTF-8, exactly as given. */
export function hashText(text: string): string {
  return `sha256:${hash('sha256', text)}`;
}

/** `sha256:<hex>`, the same for two contracts exactly when their canonical forms are. */
export function digestContract(contract: Contract): string {
  return hashText(canonicalJson(contract));
}

/** The digest of one list entry. For a `server`, give the contract: its lists are left out. */
export function digestDefinition(kind: Subject['kind'], definition: unknown): string {
  return hashText(stableJson(canonicalDefinition(kind, definition)));
}
