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
  const input = { contract, peers, derived: new Map() };
  for (const rule of rules) {
    void rule.check(
      createContext(rule, input, (finding) => {
        if (finding.kind === 'fault') findings.push(finding);
      }),
    );
  }
  return findings;
}
