import { setTimeout as sleep } from 'node:timers/promises';
import { maskVolatile } from '@mcpward/canonicalize/internal';
import { connect } from '@mcpward/client-probe';
import { instabilities, lateTools } from '@mcpward/gate/internal';
import { asObject, entriesOf, stableJson, type Contract, type Finding } from '@mcpward/model';
import { MaskedContract } from '@mcpward/secrets';
import type { Project } from '../project';
import type { LiveServer } from '../servers/visit';

/** How long to watch one server for late tools, and all of them together. */
const watchMs = { each: 2000, all: 16_000 };

interface Circumstances {
  first: Contract;
  pinned?: Contract;
  /** How many servers the command visits. */
  serverCount: number;
}

/** Starts the server again, and says what varies and what arrives too late to be pinned. */
export async function checkStability(
  { config }: Project,
  live: LiveServer,
  { first, pinned, serverCount }: Circumstances,
): Promise<Finding[]> {
  const { server, launch, signal } = live;
  live.showActivity('starting again');
  // A server may hold a port or a file that its second copy needs.
  await live.connection.close();
  const connection = await connect(launch.target, launch.options);
  const list = async (): Promise<Contract> =>
    maskVolatile(
      new MaskedContract(await connection.capture(), launch.secrets).stored,
      server.settings.volatile,
    );
  try {
    const second = await list();
    const findings = await instabilities(server.name, first, second, config);
    if (server.settings.timeouts?.settle_ms !== undefined || !mayBeEarly(first, pinned))
      return findings;
    live.showActivity('watching for late tools');
    await sleep(Math.min(watchMs.each, watchMs.all / serverCount), undefined, { signal });
    // A server that has ended by now has no more to offer.
    const later = await list().catch(() => second);
    return [...findings, ...lateTools(server.name, second, later)];
  } finally {
    await connection.close();
  }
}

/** The same tools as last time have been watched before. */
function mayBeEarly(contract: Contract, pinned?: Contract): boolean {
  const namesIn = (side: Contract): string =>
    stableJson(
      entriesOf(side, 'tool')
        .map(({ subject }) => subject.name)
        .sort(),
    );
  const canChange = asObject(asObject(contract.capabilities).tools).listChanged === true;
  return canChange && (!pinned || namesIn(pinned) !== namesIn(contract));
}
