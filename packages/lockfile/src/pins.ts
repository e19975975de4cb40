import { entriesOf, McpwardError, type ExtensionPin, type Snapshot } from '@mcpward/model';
import { digestExtension } from './format/extension';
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

/** An entry of either section. */
export type Pin = Snapshot | ExtensionPin;

export function pinIn(lock: Lockfile | undefined, name: string): Pin | undefined {
  return lock?.servers.get(name) ?? lock?.extensions?.get(name);
}

/** Writes these entries and touches no other. `undefined` removes one. */
export async function writePins(
  file: string,
  reviewed: Lockfile | undefined,
  pins: ReadonlyMap<string, Pin | undefined>,
): Promise<void> {
  await updateLockfile(file, (current) => {
    for (const [name, pin] of pins) {
      if (![pinIn(reviewed, name), pin].map(digestOf).includes(digestOf(pinIn(current, name)))) {
        throw new McpwardError(
          `The entry for "${name}" changed while this command ran, so nothing was written.`,
          {
            location: { file },
            remedy: 'Run `mcpward baseline` again.',
          },
        );
      }
    }
    const kept = [...(current?.servers ?? []), ...(current?.extensions ?? [])];
    return lockWith([...kept.filter(([name]) => !pins.has(name)), ...pins]);
  });
}

/** The lockfile that has just these entries. */
export function lockWith(pins: Iterable<readonly [string, Pin | undefined]>): Lockfile {
  const [servers, extensions] = [new Map<string, Snapshot>(), new Map<string, ExtensionPin>()];
  for (const [name, pin] of pins) {
    if (pin && 'files' in pin) extensions.set(name, pin);
    else if (pin) servers.set(name, pin);
  }
  return { servers, extensions };
}

function digestOf(pin?: Pin): string | undefined {
  return pin && ('files' in pin ? digestExtension(pin) : digestSnapshot(pin));
}
