export type Environment = Readonly<Record<string, string | undefined>>;

/** Blind to case, as Windows and npm are. */
export function variableOf(env: Environment, name: string): string | undefined {
  const key = Object.keys(env).findLast((each) => each.toLowerCase() === name.toLowerCase());
  return env[name] ?? (key === undefined ? undefined : env[key]);
}
