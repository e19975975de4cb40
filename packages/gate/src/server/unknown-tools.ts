import { entriesOf, suggest, type Contract, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { unknownToolRule } from '../own-rules';
import type { Settings } from '../settings';

/** The names under `allow`, `deny` and `labels` that no tool has. */
export function unknownTools(
  server: string,
  contract: Contract,
  { allow = [], deny = [], labels = {} }: Settings,
): Finding[] {
  const tools = entriesOf(contract, 'tool').map(({ subject }) => subject.name);
  return Object.entries({ allow, deny, labels: Object.keys(labels) }).flatMap(([key, names]) =>
    names
      .filter((name) => !name.includes('*') && !tools.includes(name))
      .map((name) =>
        createFinding('fault', unknownToolRule, server, {
          message: `\`${key}\` names "${name}", which is not one of its tools.`,
          remedy: suggest(name, tools),
        }),
      ),
  );
}
