import { entriesOf, suggest, type Contract, type Finding } from '@mcpward/model';
import { createFinding } from '@mcpward/model/internal';
import { lockRule } from '../own-rules';
import type { Settings } from '../settings';

/** A misspelt name in `uses` would excuse the very tool that it was meant to protect. */
export function checkUses(
  name: string,
  { uses }: Pick<Settings, 'uses'>,
  ...contracts: Contract[]
): Finding[] {
  if (!uses) return [];
  const tools = contracts
    .flatMap((contract) => entriesOf(contract, 'tool'))
    .map(({ subject }) => subject.name);
  return uses
    .filter((tool) => !tools.includes(tool))
    .map((tool) =>
      createFinding('error', lockRule, name, {
        message: `\`uses\` names "${tool}", which is not a pinned tool.`,
        remedy: suggest(tool, tools),
      }),
    );
}
