import { entriesOf, listOf, type Change, type Contract, type Finding } from '@mcpward/model';
import { createFinding, flowRoles } from '@mcpward/model/internal';
import { settingsOf, type Policy } from '../settings';
import { describeFlow } from './describe';
import { flowOf, roles, shortestPath, type Waypoint } from './paths';
import { playersOf, type Player } from './players';
import { flowRule } from './rule';

/** The servers of one agent, by name. */
export interface Agent {
  live: ReadonlyMap<string, Contract>;
  /** Those whose tools differ from their pins. */
  upgrades: readonly Upgrade[];
  /** Those that are examined in full, and not only for what is new. */
  inFull: readonly string[];
}

export interface Upgrade {
  name: string;
  pinned: Contract;
  changes: readonly Change[];
}

/** A finding for each upgrade that opens a path. A check in full gives one finding for all paths. */
export function findFlows(
  { live, upgrades, inFull }: Agent,
  policy: Policy,
): { opened: Finding[]; standing: Finding[] } {
  const playersIn = (name: string, contract: Contract): Player[] =>
    playersOf(name, contract, settingsOf(policy, name));
  const byServer = new Map([...live].map(([name, contract]) => [name, playersIn(name, contract)]));
  const players = [...byServer.values()].flat();
  const flow = flowOf(players);
  if (flow[flow.cut].length === 0) return { opened: [], standing: [] };

  const opened = upgrades.flatMap((upgrade) => {
    const { name } = upgrade;
    const before = playersIn(name, beforeChanges(live.get(name) ?? {}, upgrade));
    const gains = newRoles(before, byServer.get(name) ?? []);
    const path = shortestPath(players, gains);
    const [role] = gains.find(([gained, own]) => path && own.includes(path[gained])) ?? [];
    if (!path || !role) return [];
    const gained = listOf(gains.map(([each]) => flowRoles[each]));
    return createFinding('fault', flowRule, name, {
      message: `Opens a path to leak private data: the server now ${gained}.`,
      subject: { kind: 'tool', name: path[role].tool },
      ...describeFlow(path, flow),
    });
  });
  if (inFull.length === 0) return { opened, standing: [] };
  if (opened.length > 0) return { opened: opened.slice(0, 1), standing: [] };

  const examined = inFull.flatMap((name) => byServer.get(name) ?? []);
  const path = shortestPath(players, newRoles([], examined));
  if (!path) return { opened, standing: [] };
  const last = roles.map((role) => path[role]).findLast((player) => examined.includes(player));
  const finding = createFinding('fault', flowRule, last?.server ?? '', {
    message: "The project's tools can be made to leak private data, with none of them poisoned.",
    ...describeFlow(path, flow),
  });
  return { opened, standing: [finding] };
}

/** The roles that no tool of a server had. One more tool in an old role is no new power. */
function newRoles(before: readonly Player[], after: readonly Player[]): Waypoint[] {
  return roles
    .filter((role) => !before.some((player) => player.roles.has(role)))
    .map((role): Waypoint => [role, after.filter((player) => player.roles.has(role))])
    .filter(([, players]) => players.length > 0);
}

/** A pin may be partial or masked, so a tool that did not change is read as it is now. */
function beforeChanges(live: Contract, { pinned, changes }: Upgrade): Contract {
  const changed = new Set(changes.map(({ subject }) => subject.name));
  const tools = (contract: Contract, isChanged: boolean): NonNullable<Contract['tools']> =>
    entriesOf(contract, 'tool')
      .filter(({ subject }) => changed.has(subject.name) === isChanged)
      .map(({ subject, definition }) => ({ ...definition, name: subject.name }));
  return { tools: [...tools(live, false), ...tools(pinned, true)] };
}
