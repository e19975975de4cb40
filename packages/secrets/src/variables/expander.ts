import { mapPlaces } from '@mcpward/canonicalize/internal';
import { McpwardError, type Location } from '@mcpward/model';
import type { Secrets } from '../secrets';
import { expandVariables } from './syntax';

/** Replaces the variables in each string, and adds their values to `secrets`. */
export type Expand = <Value>(value: Value, secrets?: Secrets) => Value;

interface Scope {
  env: NodeJS.ProcessEnv;
  /** These come before the environment. */
  variables?: Record<string, string>;
  /** Takes the values, unless a call names others. */
  secrets: Secrets;
  /** Where a reference that starts with this text is written. */
  locate: (reference: string) => Location | undefined;
}

export function createExpander({ env, variables, locate, ...scope }: Scope): Expand {
  const known = new Map(Object.entries({ ...env, ...variables }));
  // Asking `env` itself keeps Windows' variables blind to case.
  const valueOf = (name: string): string | undefined =>
    known.get(name) ?? (Object.hasOwn(env, name) ? env[name] : undefined);
  const onMissing = (name: string): never => {
    throw new McpwardError(`The variable ${name} is not set.`, {
      location: locate(`\${${name}`),
      remedy: `Set it, or give a default: \${${name}:-value}.`,
    });
  };
  return (value, secrets = scope.secrets) => {
    const onUse = (name: string, secret: string): void => secrets.addVariable(name, secret);
    return mapPlaces(value, (text, { isKey }) =>
      isKey ? text : expandVariables(text, { valueOf, onUse, onMissing }),
    );
  };
}

/** Leaves a variable that is not set as it is written. */
export function expandKnown(text: string, variables: NodeJS.ProcessEnv): string {
  return expandVariables(text, {
    valueOf: (name) => variables[name],
    onUse: () => undefined,
    onMissing: (name) => `\${${name}}`,
  });
}
