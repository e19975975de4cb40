import type { Contract } from '@mcpward/model';
import type { Comparison, Dependency } from '../dependency';
import { isOn, settingsOf, type Policy } from '../settings';
import type { findFlows, Upgrade } from './find-flows';
import { flowRule } from './rule';

/**
 * Runs the flow rule on all the servers together, but for those that have it off. Unless there is
 * something new to read, it loads nothing and gives nothing.
 */
export async function examineFlows(
  dependencies: readonly Dependency[],
  comparisons: ReadonlyMap<string, Comparison>,
  { contracts, policy }: { contracts: ReadonlyMap<string, Contract>; policy: Policy },
): Promise<ReturnType<typeof findFlows> | undefined> {
  const live = new Map(
    [...contracts].filter(([name]) => isOn(flowRule.id, settingsOf(policy, name))),
  );
  const servers = dependencies.filter(({ name, facts }) => facts.contract && live.has(name));
  const inFull = servers
    .filter((server) => server.inFull === true || !comparisons.has(server.name))
    .map(({ name }) => name);
  const upgrades = servers.flatMap(({ name }): Upgrade[] => {
    const { findings = [], pinned } = comparisons.get(name) ?? {};
    const changes = findings.flatMap(({ change }) =>
      change?.subject.kind === 'tool' ? change : [],
    );
    return pinned?.contract && changes.length > 0
      ? [{ name, pinned: pinned.contract, changes }]
      : [];
  });
  if (inFull.length + upgrades.length === 0) return undefined;
  return (await import('./find-flows')).findFlows({ live, upgrades, inFull }, policy);
}
