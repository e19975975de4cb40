import { McpwardError } from '@mcpward/model';
import { findRepeatedKey, limits, nestsTooDeep, tryParseJson } from '@mcpward/model/internal';

/** A lockfile wraps a definition in a few more levels than the reply that it came in. */
export const allowedDepth = limits.jsonDepth + 5;

export interface ParseOptions {
  /** Lets the last of a repeated key win. By default it is an error, as it hides the others. */
  allowRepeatedKeys?: boolean;
}

/** Text that cannot be read as JSON. */
export class JsonError extends McpwardError {
  /** Whether the text is sound as far as it goes, and only ends too soon. */
  isCutShort = false;
}

/** Parses JSON as people save it. A fault is an error that gives its line. */
export async function parseJson(
  text: string,
  file: string,
  options: ParseOptions = {},
): Promise<unknown> {
  const clean = parseCleanJson(text);
  if (clean !== undefined) return clean;
  const { parseLooseJson } = await import('./parse-loose-json');
  return parseLooseJson(text, file, options);
}

/** The value of text that is plainly in order, or `undefined` if it needs a closer look. */
export function parseCleanJson(text: string): unknown {
  const value = tryParseJson(text);
  if (value === undefined || nestsTooDeep(value, allowedDepth)) return undefined;
  return findRepeatedKey(text) ? undefined : value;
}
