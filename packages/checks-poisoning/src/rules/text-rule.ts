import {
  entriesOf,
  type ContractRule,
  type RuleContext,
  type RuleInfo,
  type Subject,
} from '@mcpward/model';
import { owaspOf } from '../owasp';
import { passagesOf } from '../passages';
import { scanPassage, type TextFinding } from '../scan-text';
import type { Signal } from '../signal';

/** A rule that reports its share of the one scan of a contract's texts. */
export function defineTextRule(info: RuleInfo & { id: Signal['id'] }): ContractRule {
  return {
    ...info,
    owasp: owaspOf[info.id],
    failsUnreviewed: true,
    check({ derive, report }) {
      for (const { id, ...finding } of derive(scanTexts)) if (id === info.id) report(finding);
    },
  };
}

type Placed = Omit<TextFinding, 'start' | 'end'> & { subject: Subject; pointer: string };

function scanTexts({ contract, peers }: Pick<RuleContext, 'contract' | 'peers'>): Placed[] {
  const peerTools = new Map(
    Object.entries(peers).flatMap(([server, peer]) =>
      entriesOf(peer, 'tool').map(({ subject }) => [subject.name, server] as const),
    ),
  );
  const findings: Placed[] = [];
  for (const { subject, passage, pointer } of passagesOf(contract)) {
    for (const { start, end, ...finding } of scanPassage(passage, peerTools)) {
      findings.push({ ...finding, subject, pointer });
    }
  }
  return findings;
}
