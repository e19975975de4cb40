import { checkDepth, serverDefinition } from '@mcpward/canonicalize/internal';
import { pinnedLists, serverSubject, type Change, type Contract } from '@mcpward/model';
import { both, type Pair } from './difference';
import { about, diffDefinition, diffList } from './lists';
import { server } from './server';

/**
 * Every change from a pinned contract to a live one: the server's own first, then its tools,
 * prompts, resources, templates, skills and views. It is empty exactly when their canonical forms are equal.
 */
export function diffContracts(before: Contract, after: Contract): Change[] {
  return diffSides({ before, after }, false);
}

/** `isPartial` says that an entry which only one side has may not be whole. */
export function diffSides(contracts: Pair<Contract>, isPartial: boolean): Change[] {
  checkDepth(contracts.before);
  checkDepth(contracts.after);
  const ownDifferences = diffDefinition('server', both(contracts, serverDefinition), server);
  return [
    ...about(serverSubject(contracts.after), ownDifferences),
    ...pinnedLists.flatMap((list) => diffList(contracts, list, isPartial)),
  ];
}
