import { isDeepStrictEqual } from 'node:util';
import { entriesOf, listOf, type Contract } from '@mcpward/model';
import { onSpare } from '../../live/side-connections';
import { liveRequirement, statelessOnly } from '../../requirement';

export const stableLists = liveRequirement({
  id: 'compliance/stable-lists',
  level: 'MUST',
  page: 'server/tools',
  revisions: statelessOnly,
  summary: 'Every connection gets the same lists, with the tools in the same order.',
  help:
    'Clients and gateways cache a list across connections, so it may change over time or with the ' +
    'credentials, but not from one connection to the next. Keep no list in the state of a ' +
    "connection. Sort the tools too: a changing order, a warning, defeats the model's prompt cache.",
  check: (context) =>
    onSpare(context, 'a request for its lists', async (spare) => {
      const { contract, connection, fault } = context;
      const theirs = await spare.capture();
      const [ours, other] = [namesIn(contract), namesIn(theirs)];
      const odd = inOnlyOne(ours, other);
      if (odd.length === 0 && !isDeepStrictEqual(toolsIn(contract), toolsIn(theirs))) {
        const message = 'The tools come in another order each time.';
        fault({ severity: 'warning', message, sent: listOf(toolsIn(theirs)) });
      }
      // A list may change over time, but then it changes on the first connection too.
      if (odd.length > 0 && inOnlyOne(ours, namesIn(await connection.capture())).length === 0) {
        fault({ message: 'Two connections get different lists.', sent: listOf(odd) });
      }
    }),
});

/** Concrete resources come and go, so they are left out. */
function namesIn(contract: Contract): Set<string> {
  const subjects = entriesOf(contract).map(({ subject }) => subject);
  return new Set(subjects.filter((s) => s.kind !== 'resource').map((s) => `${s.kind} ${s.name}`));
}

function toolsIn(contract: Contract): string[] {
  return entriesOf(contract, 'tool').map(({ subject }) => subject.name);
}

function inOnlyOne(a: Set<string>, b: Set<string>): string[] {
  return [...a, ...b].filter((name) => a.has(name) !== b.has(name));
}
