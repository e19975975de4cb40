import {
  entriesOf,
  suggest,
  type Contract,
  type Finding,
  type Location,
  type Snapshot,
} from '@mcpward/model';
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

interface Configured {
  name: string;
  settings: Pick<Settings, 'uses'>;
  location?: Location;
}

/** What the config asks for and the lockfile lacks. */
export function missingPins(
  servers: readonly Configured[],
  pins: ReadonlyMap<string, Snapshot>,
): Finding[] {
  return servers.flatMap(({ name, settings, location }) => {
    const pinned = pins.get(name);
    if (pinned)
      return checkUses(name, settings, pinned.contract).map((finding) => ({
        ...finding,
        location,
      }));
    const message = `Server "${name}" is not in the lockfile.`;
    return [
      createFinding('error', lockRule, name, {
        message,
        remedy: 'Pin it with `mcpward baseline`.',
      }),
    ];
  });
}
