import { groupBy, type Flow, type FlowRole, type FlowTool } from '@mcpward/model';
import { flowRoles } from '@mcpward/model/internal';
import type { Player } from './players';

// The model carries data between any two tools, so each choice of one tool for each role is a path.

export const roles = Object.keys(flowRoles) as FlowRole[];

export type Path = Record<FlowRole, Player>;

/** A role, and the tools of which one must play it. */
export type Waypoint = readonly [FlowRole, readonly Player[]];

/** The path of fewest tools through one of these waypoints. Among equals, the surest. */
export function shortestPath(
  players: readonly Player[],
  waypoints: readonly Waypoint[],
): Path | undefined {
  const kinds = oneOfEachKind(players);
  const paths = waypoints.flatMap(([through, required]) => {
    const own = oneOfEachKind(required);
    const choices = (role: FlowRole): Player[] =>
      (role === through ? own : [...own, ...kinds]).filter((one) => one.roles.has(role));
    return choices('untrusted').flatMap((untrusted) =>
      choices('private').flatMap((reader) =>
        choices('outbound').map((outbound): Path => ({ untrusted, private: reader, outbound })),
      ),
    );
  });
  return paths.toSorted((a, b) => costOf(a) - costOf(b))[0];
}

/** Tools with the same roles make paths of the same length, so there are at most seven to try. */
function oneOfEachKind(players: readonly Player[]): Player[] {
  const kinds = groupBy(players, (player) => roles.filter((role) => player.roles.has(role)).join());
  return [...kinds.values()].map((same) => same.find((one) => !one.isDoubtful) ?? same[0]);
}

function costOf(path: Path): number {
  const tools = [...new Set(Object.values(path))];
  return tools.length * (roles.length + 1) + tools.filter((one) => one.isDoubtful).length;
}

/** A path is left while each role has a tool, so the least to deny is all of one role. */
export function flowOf(players: readonly Player[]): Flow {
  const playing = (role: FlowRole): FlowTool[] => {
    const tools = players.flatMap(({ server, tool, roles: own }) => {
      const evidence = own.get(role);
      return evidence === undefined ? [] : { server, tool, evidence };
    });
    // A server with several pins lists most tools in each.
    const distinct = groupBy(tools, ({ server, tool }) => JSON.stringify([server, tool]));
    return [...distinct.values()].map(([first]) => first);
  };
  const all = {
    untrusted: playing('untrusted'),
    private: playing('private'),
    outbound: playing('outbound'),
  };
  // Among equals, an agent that cannot send is the most use.
  const cut = roles.reduce((least, role) => (all[role].length <= all[least].length ? role : least));
  return { ...all, cut };
}
