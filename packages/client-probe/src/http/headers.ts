export type Headers = Readonly<Record<string, string | null | undefined>>;

export const postHeaders = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
};

export function hasAuthorization(headers: Headers = {}): boolean {
  return Object.keys(headers).some((name) => /^authorization$/i.test(name));
}

/** Later sets replace earlier ones, whatever the case of a name. `null` leaves a header out. */
export function mergeHeaders(...sets: (Headers | undefined)[]): Record<string, string> {
  const merged = new Map<string, [string, string]>();
  for (const [name, value] of sets.flatMap((set) => Object.entries(set ?? {}))) {
    if (value === null) merged.delete(name.toLowerCase());
    else if (value !== undefined) merged.set(name.toLowerCase(), [name, value]);
  }
  return Object.fromEntries(merged.values());
}
