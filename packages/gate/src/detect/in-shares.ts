import { asArray, entriesOf, type Contract, type Finding } from '@mcpward/model';

const toolsAtOnce = 2000;

export function isLarge({ tools }: Contract): boolean {
  return asArray(tools).length > toolsAtOnce;
}

/**
 * A rule that reads text holds every sentence of a contract in memory, so it is given a large one a
 * share of its tools at a time. The others keep their names, so that a mention of one is still of
 * the server's own.
 */
export async function inShares(
  contract: Contract,
  scan: (share: Contract) => Promise<Finding[]>,
  size = toolsAtOnce,
): Promise<Finding[]> {
  const names = entriesOf(contract, 'tool').map(({ subject }) => subject.name);
  const distinct = [...new Set(names)];
  const found: Finding[][] = [];
  for (let start = 0; start < distinct.length; start += size) {
    const share = new Set(distinct.slice(start, start + size));
    const tools = contract.tools?.map((tool, index) => {
      const name = names[index] ?? '';
      return share.has(name) ? tool : { name };
    });
    const findings = await scan({ ...contract, tools });
    found.push(
      findings.filter(({ kind, subject }) =>
        subject.kind === 'tool' ? share.has(subject.name) : start === 0 || kind === 'error',
      ),
    );
  }
  // A rule that passed the first share may have failed a later one.
  const all = found.flat();
  const faulted = new Set(all.filter(({ kind }) => kind === 'fault').map(({ id }) => id));
  return all.filter(({ kind, id }) => kind !== 'pass' || !faulted.has(id));
}
