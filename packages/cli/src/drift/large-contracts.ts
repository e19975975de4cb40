import { setFlagsFromString } from 'node:v8';
import { entriesOf, type Contract } from '@mcpward/model';
import type { Observed } from '../policy/observed';

// What keeps `diff` within a small CI machine when thousands of tools have changed.

export type Scan = (contract: Contract) => Promise<Observed[]>;

const toolsAtOnce = 2000;

/** Left alone, V8 lets the heap grow to four times what is in use before it collects. */
export function collectGarbageEarly(contract: Contract): void {
  if (entriesOf(contract, 'tool').length > toolsAtOnce) {
    setFlagsFromString('--heap-growing-percent=30');
  }
}

/**
 * The scanner holds every sentence of a contract in memory, so a large one is scanned a share of its
 * tools at a time. The others keep their names, so that a mention of one is still of the server's own.
 */
export async function scanInShares(
  contract: Contract,
  scan: Scan,
  size = toolsAtOnce,
): Promise<Observed[]> {
  const names = entriesOf(contract, 'tool').map(({ subject }) => subject.name);
  const distinct = [...new Set(names)];
  if (distinct.length <= size) return scan(contract);

  const observed: Observed[][] = [];
  for (let start = 0; start < distinct.length; start += size) {
    const share = new Set(distinct.slice(start, start + size));
    const tools = contract.tools?.map((tool, index) => {
      const name = names[index] ?? '';
      return share.has(name) ? tool : { name };
    });
    const found = await scan({ ...contract, tools });
    observed.push(
      found.filter(({ kind, finding: { subject } }) =>
        subject.kind === 'tool' ? share.has(subject.name) : start === 0 || kind === 'error',
      ),
    );
  }
  return observed.flat();
}
