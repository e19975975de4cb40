import type { Lockfile } from '@mcpward/lockfile';
import { digestSnapshot, hashDescriptions, updateLockfile } from '@mcpward/lockfile/internal';
import { entriesOf, McpwardError, type Snapshot } from '@mcpward/model';
import { driftSettings } from '../config/types';
import type { Project } from '../project';
import type { Server } from '../servers/server';
import type { Collected } from './collect';
import { withPinnedWarnings } from './pinned-warnings';

/** A snapshot as the lockfile stores it. A shape that was not sampled this time keeps its pin. */
export function toPin(
  { settings }: Server,
  { snapshot, refinedShapes }: Omit<Collected, 'facts'>,
  pinned?: Snapshot,
): Snapshot {
  const { contract, identity, maskedValues } = snapshot;
  const tools = new Set(entriesOf(contract, 'tool').map(({ subject }) => subject.name));
  const sampled = new Set(refinedShapes?.map(({ tool }) => tool));
  const kept =
    pinned?.outputShapes?.filter(({ tool }) => tools.has(tool) && !sampled.has(tool)) ?? [];
  const whole = {
    contract: withPinnedWarnings(contract, pinned?.contract),
    identity,
    maskedValues,
    outputShapes: refinedShapes?.concat(kept),
  };
  const pin = driftSettings(settings).full_text === false ? hashDescriptions(whole) : whole;
  // A server that only shuffles an `enum` must not churn the file.
  return pinned && digestSnapshot(pinned) === digestSnapshot(pin) ? pinned : pin;
}

/** Writes these entries and touches no other. `undefined` removes one. */
export async function writePins(
  { lockPath }: Project,
  reviewed: Lockfile | undefined,
  pins: ReadonlyMap<string, Snapshot | undefined>,
): Promise<void> {
  const digestOf = (snapshot?: Snapshot): string | undefined =>
    snapshot && digestSnapshot(snapshot);
  await updateLockfile(lockPath, (current) => {
    const servers = new Map(current?.servers);
    for (const [name, pin] of pins) {
      if (![reviewed?.servers.get(name), pin].map(digestOf).includes(digestOf(servers.get(name)))) {
        throw new McpwardError(
          `The entry for "${name}" changed while this command ran, so nothing was written.`,
          {
            location: { file: lockPath },
            remedy: 'Run `mcpward baseline` again.',
          },
        );
      }
      if (pin) servers.set(name, pin);
      else servers.delete(name);
    }
    return { servers };
  });
}
