import { labelFlows } from '@mcpward/checks-poisoning';
import { entriesOf, type Contract, type FlowRole } from '@mcpward/model';
import { matchesGlob } from '@mcpward/model/internal';
import { serverOfPin } from '../client-pins';
import { isDenied, type Settings } from '../settings';

/** A tool that an agent is served, and that has a part in a leak. */
export interface Player {
  server: string;
  tool: string;
  /** The evidence for each of its roles. */
  roles: ReadonlyMap<FlowRole, string>;
  /** Some role rests on a hint alone, which servers often set on all their tools. */
  isDoubtful: boolean;
}

export function playersOf(pin: string, contract: Contract, settings: Settings): Player[] {
  const entries = entriesOf(contract, 'tool');
  const guesses = labelFlows(entries.map(({ definition }) => definition));
  return entries.flatMap(({ subject: { name: tool } }, index) => {
    const stated = statedRoles(tool, settings);
    const guessed = stated ? [] : (guesses[index] ?? []);
    const roles = new Map([
      ...guessed.map(({ name, evidence }) => [name, evidence] as const),
      ...(stated ?? []).map((role) => [role, '`labels` in the config'] as const),
    ]);
    if (roles.size === 0 || isDenied(tool, settings)) return [];
    const isDoubtful = guessed.some(({ source }) => source === 'hint');
    return { server: serverOfPin(pin), tool, roles, isDoubtful };
  });
}

/** A tool's own name counts before a glob, and a longer glob before a shorter one. */
function statedRoles(tool: string, { labels = {} }: Settings): readonly FlowRole[] | undefined {
  if (Object.hasOwn(labels, tool)) return labels[tool];
  const [closest] = Object.keys(labels)
    .filter((glob) => matchesGlob(glob, tool))
    .sort((a, b) => b.length - a.length);
  return closest === undefined ? undefined : labels[closest];
}
