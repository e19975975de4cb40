import { McpwardError, messageOf, type JsonObject } from '@mcpward/model';
import { isContainer, limits } from '@mcpward/model/exact-json';
import { JSONPathEnvironment, type JSONPathQuery, type JSONValue } from 'json-p3';
import { embeddedJson } from '../embedded-json';
import { withStandIns } from './stand-ins';

/** Roots a path at the JSON inside a text block, instead of at the result. */
const embeddedPrefix = 'json:';

let environment: JSONPathEnvironment | undefined;

export interface Match {
  value: unknown;
  /** The keys that lead to it from the path's root. */
  location: (string | number)[];
}

export function isEmbeddedPath(path: string): boolean {
  return path.startsWith(embeddedPrefix);
}

export function compilePath(path: string): JSONPathQuery {
  environment ??= new JSONPathEnvironment({ maxRecursionDepth: limits.jsonDepth + 2 });
  try {
    return environment.compile(isEmbeddedPath(path) ? path.slice(embeddedPrefix.length) : path);
  } catch (cause) {
    throw new McpwardError(`${path} is not a JSONPath: ${messageOf(cause)}.`, {
      remedy: 'Write it as in RFC 9535, such as $.content[0].text or json:$.items[0].id.',
      cause,
    });
  }
}

/** What a path matches from the given root, whatever its prefix. */
export function matchesIn(root: unknown, path: string): Match[] {
  if (root === undefined) return [];
  const plain = withStandIns(root, path);
  const { nodes } = compilePath(plain.path).query(plain.root as JSONValue);
  return nodes.map(({ location }) => ({ location, value: valueAt(root, location) }));
}

export function valueAt(root: unknown, location: Match['location']): unknown {
  return location.reduce((node, step) => (isContainer(node) ? node[step] : undefined), root);
}

export function valuesAt(result: JsonObject, path: string): unknown[] {
  const root = isEmbeddedPath(path) ? embeddedJson(result)?.value : result;
  return matchesIn(root, path).map(({ value }) => value);
}

/** Why a path may have matched nothing, if there is a likely cause. */
export function adviceOnNoMatch(result: JsonObject, path: string): string | undefined {
  const hasJson = embeddedJson(result) !== undefined;
  if (isEmbeddedPath(path) && !hasJson) return 'No text block of the result is JSON.';
  if (path.endsWith('.length')) return 'JSONPath has no .length: use `length` under `assert`.';
  if (hasJson && !isEmbeddedPath(path)) {
    return `To look into the JSON of a text block, start the path with ${embeddedPrefix}$.`;
  }
  return undefined;
}
