import { sameContract } from '@mcpward/canonicalize/internal';
import { entriesOf, listOf, plural, type Contract, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { unstableRule } from '../command-rules';
import { changeFinding } from '../own-rules';
import type { Policy } from '../settings';
import { decide } from './decide';

/** What varies between two starts of a server. What would fail every `diff` is an error. */
export async function instabilities(
  name: string,
  first: Contract,
  second: Contract,
  policy: Policy,
): Promise<Finding[]> {
  if (sameContract(first, second)) return [];

  const { diffContracts } = await import('@mcpward/classifier');
  const findings = diffContracts(first, second)
    .filter((change) => change.class !== 'resources_changed')
    .map((change) => changeFinding(name, change));
  const { failing } = decide({ findings }, { policy });
  return findings.map((finding) => {
    const { subject, pointer, expected, actual, message } = finding;
    return createFinding(failing.has(finding) ? 'error' : 'fault', unstableRule, name, {
      ...{ subject, pointer, expected, actual },
      message: `The contract is unstable. Between two starts: ${message}`,
      remedy:
        'Mask text that varies with `volatile`, or wait for late tools with `timeouts.settle_ms`.',
    });
  });
}

/** The tools that a server added some time after it was listed, which no check would ever see. */
export function lateTools(name: string, listed: Contract, later: Contract): Finding[] {
  const namesIn = (contract: Contract): string[] =>
    entriesOf(contract, 'tool').map(({ subject }) => subject.name);
  const known = new Set(namesIn(listed));
  const late = namesIn(later).filter((tool) => !known.has(tool));
  if (late.length === 0) return [];
  return [
    createFinding('fault', unstableRule, name, {
      message: `${plural(late.length, 'tool')} arrived too late to be pinned: ${listOf(late, 5)}.`,
      remedy: 'Give this server `timeouts: { settle_ms: 3000 }`, and run `mcpward baseline` again.',
    }),
  ];
}
