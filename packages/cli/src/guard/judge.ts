import { isDeepStrictEqual } from 'node:util';
import type { GuardClient, GuardOptions } from '@mcpward/guard';
import type { Operator } from '@mcpward/guard/internal';
import {
  McpwardError,
  stringifyJson,
  type Contract,
  type Identity,
  type Result,
  type Snapshot,
} from '@mcpward/model';
import { MaskedContract, restatePin } from '@mcpward/secrets';
import { compare } from '../drift/compare';
import { withLiveValues } from '../drift/masked-values';
import { identityOf } from '../drift/snapshot';
import type { Project } from '../project';
import { buildReport } from '../report/build-report';
import type { Launch } from '../servers/launch';
import type { Server } from '../servers/server';
import { withRoomForNewFields, withWhatMatchesPins } from './served-contract';

export interface Pins {
  pinned: Snapshot;
  /** The other servers in the lock, whose tools new text may try to steer. */
  peers: Record<string, Contract>;
}

interface Guarded extends Pins {
  project: Project;
  server: Server;
  launch: Launch;
  operator: Operator;
}

/** Judges a live contract as `diff` would, and shows the operator the result. */
export function createJudge({
  project,
  server,
  launch,
  pinned,
  peers,
  operator,
}: Guarded): GuardOptions['judge'] {
  let identity: Identity | undefined;
  let reviewed: Contract | undefined;

  return async (sent, client) => {
    // Taken once, since files that change later are not the code that is running.
    identity ??= await identityOf(server, launch);
    // The client chooses the revision, so another one is no change by the server.
    const { protocolVersion } = pinned.contract;
    const masked = new MaskedContract({ ...sent, protocolVersion }, launch.secrets);
    masked.requireMaskable(pinned.contract);
    const contract = masked.stored;
    const { outputShapes, ...before } = restatePin(pinned, masked, identity);
    const observed = await compare(project, server, {
      before,
      after: { contract, identity },
      unmasked: masked.checked,
      peers,
    });

    const mayDependOnClient = observed.some(
      ({ change }) => change && change.class !== 'metadata_changed',
    );
    const clientKey = mayDependOnClient ? clientSetting(client, server, pinned) : undefined;
    const nextSteps = [
      'Review this with `mcpward diff`, pin it with `mcpward baseline`, and restart the client.',
      ...(clientKey
        ? [
            `If \`diff\` shows less, the server offers this client another contract. Pin that one by giving the server \`${clientKey}\` in the config.`,
          ]
        : []),
    ];
    // Other servers' problems are no concern of this one's guard.
    const findings = { command: 'guard', observed, servers: [{ name: server.name, contract }] };
    const report = await buildReport({ ...project, problems: [] }, findings, { nextSteps });
    const unchecked = report.results.find(({ status }) => status === 'error');
    if (unchecked) throw new McpwardError(unchecked.message, unchecked);
    operator.compared(report);

    reviewed = await withWhatMatchesPins(
      masked.restate(reviewed ?? before.contract),
      before,
      contract,
    );
    const failing = report.results.filter(({ status }) => status === 'fail');
    return {
      fails: failing.length > 0,
      withhold: failing
        .filter(isBeyondText)
        .map(({ subject }) => ({ ...subject, name: masked.original(subject.name) })),
      pinned: masked.serve(
        withRoomForNewFields(
          withLiveValues(reviewed, contract, server.settings.volatile),
          report.results,
        ),
      ),
      remedy:
        clientKey &&
        'Ask the user to run `mcpward diff`. If that shows no change, they should pin the server for this client, with `client:` in mcpward.yaml.',
    };
  };
}

/** Mere text and relaxed hints do no harm, since the pinned ones are served. Of the server itself, only other code counts. */
function isBeyondText({ id, family, subject, changesBehavior }: Result): boolean {
  if (subject.kind === 'server')
    return id === 'drift/identity_changed' || id === 'drift/implementation_changed';
  if (id === 'drift/annotation_relaxed') return false;
  return family === 'drift' && (id !== 'drift/description_changed' || changesBehavior === true);
}

/** The `client:` setting that would pin what this client is offered, unless the lock was made so already. */
function clientSetting(
  client: GuardClient,
  { settings }: Server,
  pinned: Snapshot,
): string | undefined {
  const { name = 'mcpward', capabilities = {} } = settings.client ?? {};
  const asPinned = { name, protocol: pinned.contract.protocolVersion, capabilities };
  return isDeepStrictEqual(client, asPinned) ? undefined : `client: ${stringifyJson(client)}`;
}
