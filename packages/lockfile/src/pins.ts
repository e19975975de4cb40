import { entriesOf, McpwardError, type Snapshot } from '@mcpward/model';
import type { Lockfile } from './lockfile';
import { withPinnedWarnings } from './pinned-warnings';
import { digestSnapshot, hashDescriptions } from './snapshot';
import { updateLockfile } from './write';

interface Live {
  snapshot: Snapshot;
  /** The result shapes to pin, if any were sampled. */
  refinedShapes?: Snapshot['outputShapes'];
}

/** A snapshot as the lockfile stores it. A shape that was not sampled this time keeps its pin. */
export function toPin(
  { snapshot, refinedShapes }: Live,
  pinned: Snapshot | undefined,
  { full_text }: { full_text?: boolean },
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
  const pin = full_text === false ? hashDescriptions(whole) : whole;
  // A server that only shuffles an `enum` must not churn the file.
  return pinned && digestSnapshot(pinned) === digestSnapshot(pin) ? pinned : pin;
}

/** Writes these entries and touches no other. `undefined` removes one. */
export async function writePins(
  file: string,
  reviewed: Lockfile | undefined,
  pins: ReadonlyMap<string, Snapshot | undefined>,
): Promise<void> {
  const digestOf = (snapshot?: Snapshot): string | undefined =>
    snapshot && digestSnapshot(snapshot);
  await updateLockfile(file, (current) => {
    const servers = new Map(current?.servers);
    for (const [name, pin] of pins) {
      if (![reviewed?.servers.get(name), pin].map(digestOf).includes(digestOf(servers.get(name)))) {
        throw new McpwardError(
          `The entry for "${name}" changed while this command ran, so nothing was written.`,
          {
            location: { file },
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
