import { asObject } from '@mcpward/model';

// A server that lists other things to another kind of client has a pin for each, under a name of its own.

/** A kind of client, as `clients` in the config describes it. */
export interface ClientKind {
  name?: string;
  protocol?: string;
  capabilities?: Readonly<Record<string, unknown>>;
}

export function pinNameFor(server: string, kind: string): string {
  return `${server} (for ${kind})`;
}

/** The server that a pin of this name belongs to. */
export function serverOfPin(name: string): string {
  return name.replace(/ \(for [\w.-]+\)$/, '');
}

/** Of the kinds that a client fits in all they state, the one that states most. A name outweighs the rest. */
export function closestKind(
  client: ClientKind,
  kinds: Readonly<Record<string, ClientKind>>,
): string | undefined {
  const scored = Object.entries(kinds).flatMap(
    ([kind, { name, protocol = 'auto', capabilities }]) => {
      const needed = declaredIn(capabilities);
      const declared = declaredIn(client.capabilities);
      const isPlain = !declared.some((one) => one.startsWith('extensions/'));
      const fits =
        (name === undefined || name === client.name) &&
        (protocol === 'auto' || protocol === client.protocol) &&
        needed.every((one) => (one === 'extensions' ? isPlain : declared.includes(one)));
      const score = (name === undefined ? 0 : 100) + Number(protocol !== 'auto') + needed.length;
      return fits ? [{ kind, score }] : [];
    },
  );
  return scored.toSorted((a, b) => b.score - a.score)[0]?.kind;
}

/** Each extension counts by itself, so `extensions` is left only where it is empty. */
function declaredIn(capabilities: ClientKind['capabilities'] = {}): string[] {
  const extensions = Object.keys(asObject(capabilities.extensions));
  return Object.keys(capabilities).flatMap((name) =>
    name === 'extensions' && extensions.length > 0
      ? extensions.map((one) => `${name}/${one}`)
      : name,
  );
}
