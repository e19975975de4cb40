import { asObject, type JsonObject } from './json';

/** What a client must assume of a tool that gives no hints. */
export const defaultHints = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
} as const;

export type Hint = keyof typeof defaultHints;

/** The value that a client acts on: the default, unless the tool gives a boolean. */
export function effectiveHint(tool: JsonObject, hint: Hint): boolean {
  const value = asObject(tool.annotations)[hint];
  return typeof value === 'boolean' ? value : defaultHints[hint];
}

/** The hints that a tool spells out to warn that a call may do harm, even if it says that it only reads. */
export function warningHints(tool: JsonObject): Hint[] {
  const stated = asObject(tool.annotations);
  return (['destructiveHint', 'openWorldHint'] as const).filter((hint) => stated[hint] === true);
}
