import { findRepeatedKey, hasEveryKey, nestsTooDeep, tryParseJson } from '@mcpward/model/internal';
import { allowedDepth, type ParseOptions } from './json-reading';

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
  if (value === undefined || hasEveryKey(text, value, allowedDepth)) return value;
  return nestsTooDeep(value, allowedDepth) || findRepeatedKey(text) ? undefined : value;
}
