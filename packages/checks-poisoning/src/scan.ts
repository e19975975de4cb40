import type { Contract, Finding } from '@mcpward/model';
import { createContext } from '@mcpward/model/internal';
import { rules } from './plugin';

export interface ScanOptions {
  /** The other servers that the same agent uses, by name. */
  peers?: Readonly<Record<string, Contract>>;
}

/** Runs every poisoning and collision rule with its defaults, and gives what they found. */
export function scanContract(contract: Contract, { peers }: ScanOptions = {}): Finding[] {
  const findings: Finding[] = [];
  // The rules remember what they have read of an object, and the caller may have changed this one.
  const context = { contract: { ...contract }, peers };
  for (const rule of rules) {
    void rule.check(
      createContext(rule, context, (finding) => {
        if (finding.kind === 'fault') findings.push(finding);
      }),
    );
  }
  return findings;
}
