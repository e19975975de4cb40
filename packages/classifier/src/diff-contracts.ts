import { checkDepth, serverDefinition } from '@mcpward/canonicalize/internal';
import { contractLists, serverSubject, type Change, type Contract } from '@mcpward/model';
import { both } from './difference';
import { about, diffDefinition, diffList } from './lists';
import { server } from './server';

/**
 * Every change from a pinned contract to a live one: the server's own first, then its tools,
 * prompts, resources and templates. It is empty exactly when their canonical forms are equal.
 */
export function diffContracts(before: Contract, after: Contract): Change[] {
  checkDepth(before);
  checkDepth(after);
  const contracts = { before, after };
  const ownDifferences = diffDefinition('server', both(contracts, serverDefinition), server);
  return [
    ...about(serverSubject(after), ownDifferences),
    ...contractLists.flatMap((list) => diffList(contracts, list)),
  ];
}
