import { listOf } from '@mcpward/model';
import type { LaunchSettings } from './given';
import { References } from './references';

/** The settings with a `${NAME}` for each credential that is written out, and the names to set. */
export function withoutSecrets<Settings extends LaunchSettings>(
  settings: Settings,
): { settings: Settings; variables: string[] } {
  const { command, args = [], env, url, headers } = settings;
  const taken = [...Object.keys(env ?? {}), ...referencedIn(settings)];
  const references = new References(taken);
  const each = (
    values: Record<string, string>,
    rewrite: (name: string, value: string) => string,
  ): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, rewrite(name, value)]));

  const safe = {
    ...settings,
    ...(env && { env: each(env, (name, value) => references.inVariable(name, value)) }),
    ...(url !== undefined && { url: references.inWords([url])[0] }),
    ...(headers && { headers: each(headers, (name, value) => references.inHeader(name, value)) }),
  };
  if (command !== undefined) {
    const [program, ...rest] = references.inWords([command, ...args]);
    Object.assign(safe, { command: program, args: rest });
  }
  return { settings: safe, variables: [...references.values.keys()] };
}

/** The variables that have no default. */
export function referencedIn(settings: unknown): string[] {
  return [...JSON.stringify(settings).matchAll(/(?<!\$)\$\{(\w+)\}/g)].map(([, name = '']) => name);
}

export function howToSet(variables: readonly string[]): string {
  return `Secrets were replaced with variables. Set ${listOf(variables, variables.length)} to what you gave in ${variables.length === 1 ? 'its' : "each one's"} place.`;
}
