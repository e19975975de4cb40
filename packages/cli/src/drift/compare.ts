import { isDeepStrictEqual } from 'node:util';
import { maskVolatile, sameContract } from '@mcpward/canonicalize/internal';
import { entriesOf, listOf, plural, suggest, type Contract, type Snapshot } from '@mcpward/model';
import { hasExactNumber, type SnapshotPart } from '@mcpward/model/internal';
import { notice, type Observed } from '../policy/observed';
import type { Project } from '../project';
import { lockRule } from '../rules/own-rules';
import type { Server } from '../servers/server';
import { maskedLike } from './masked-values';

export interface Sides {
  before: Snapshot;
  after: Snapshot;
  /** The new contract before volatile text was masked, since that text is still scanned. */
  unmasked?: Contract;
  peers?: Record<string, Contract>;
}

/** The changes between two snapshots of a server, and the findings in what is new. */
export async function compare(project: Project, server: Server, sides: Sides): Promise<Observed[]> {
  const { volatile } = server.settings;
  const pinned = maskVolatile(sides.before.contract, volatile);
  const live = maskVolatile(sides.after.contract, volatile);
  const before = {
    ...withRelevantGaps(sides.before, live),
    contract: maskedLike(live, pinned, volatile),
  };
  const after = {
    ...withRelevantGaps(sides.after, pinned),
    contract: maskedLike(pinned, live, volatile),
  };
  const unmasked = sides.unmasked ?? sides.after.contract;

  let observed: Observed[] = [];
  // The classifier and the scanner are heavy, and most runs find nothing for them to do.
  if (volatile?.length || !isPlainlyUnchanged(before, after)) {
    const { classify } = await import('./classify');
    observed = await classify(project, server, {
      before,
      after,
      unmasked,
      peers: sides.peers ?? {},
    });
  }
  return [
    ...(observed.some(({ change }) => change) ? [] : [unchanged(server, before.contract)]),
    ...observed,
    ...unrecordedParts(server, before, after),
    ...(after.contract === live ? [] : [unrecordedValues(server)]),
  ];
}

/** That one side rounded its numbers matters only if the other has a number that rounding changes. */
function withRelevantGaps(snapshot: Snapshot, other: Contract): Snapshot {
  const { unrecorded } = snapshot;
  if (!unrecorded?.includes('exactNumbers') || hasExactNumber(other)) return snapshot;
  return { ...snapshot, unrecorded: unrecorded.filter((part) => part !== 'exactNumbers') };
}

function isPlainlyUnchanged(
  { contract: before, ...pinned }: Snapshot,
  { contract: after, ...live }: Snapshot,
): boolean {
  const rest = ({
    identity = {},
    outputShapes = [],
    hashedDescriptions = [],
    unrecorded = [],
  }: Omit<Snapshot, 'contract'>): unknown => [
    identity,
    outputShapes,
    hashedDescriptions,
    unrecorded,
  ];
  return isDeepStrictEqual(rest(pinned), rest(live)) && sameContract(before, after);
}

function unchanged(server: Server, contract: Contract): Observed {
  return notice('pass', lockRule, server.name, {
    message: `No drift in ${describeSize(contract)}.`,
  });
}

/** Such as `14 tools and 2 prompts`. */
export function describeSize(contract: Contract): string {
  const kinds = [
    ['tool', 'tool'],
    ['prompt', 'prompt'],
    ['resource', 'resource'],
    ['resourceTemplate', 'resource template'],
  ] as const;
  return listOf(
    kinds.flatMap(([kind, noun]) => {
      const { length } = entriesOf(contract, kind);
      return length > 0 || kind === 'tool' ? [plural(length, noun)] : [];
    }),
  );
}

const partNames: Record<SnapshotPart, string> = {
  protocolVersion: 'the protocol version',
  serverInfo: 'server details',
  capabilities: 'capabilities',
  instructions: 'instructions',
  prompts: 'prompts',
  resources: 'resources',
  resourceTemplates: 'resource templates',
  identity: 'the identity',
  exactNumbers: 'the last digits of long numbers',
  toolTitles: 'tool titles',
  toolMetadata: 'tool metadata',
};

function unrecordedParts(server: Server, before: Snapshot, after: Snapshot): Observed[] {
  const parts = [...new Set([...(before.unrecorded ?? []), ...(after.unrecorded ?? [])])];
  if (parts.length === 0) return [];
  const names = listOf(
    parts.map((part) => partNames[part]),
    parts.length,
  );
  return [
    notice('skip', lockRule, server.name, {
      message: `Never recorded, so not compared: ${names}.`,
    }),
  ];
}

function unrecordedValues(server: Server): Observed {
  return notice('skip', lockRule, server.name, {
    message:
      'Pinned as `<volatile>`, so not compared: values that are not prose, such as those of an enum or a default.',
    remedy: 'Run `mcpward baseline` to pin them.',
  });
}

/** A misspelt name in `uses` would excuse the very tool that it was meant to protect. */
export function checkUses(server: Server, ...contracts: Contract[]): Observed[] {
  if (!server.settings.uses) return [];
  const tools = contracts
    .flatMap((contract) => entriesOf(contract, 'tool'))
    .map(({ subject }) => subject.name);
  return server.settings.uses
    .filter((name) => !tools.includes(name))
    .map((name) =>
      notice('error', lockRule, server.name, {
        message: `\`uses\` names "${name}", which is not a pinned tool.`,
        remedy: suggest(name, tools),
        location: server.location,
      }),
    );
}
