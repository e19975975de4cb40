import {
  asArray,
  asObject,
  contractLists,
  isNumber,
  isObject,
  metaKeys,
  nameOf,
} from '@mcpward/model';
import { methodOf } from '../channel/messages';

interface Mirror {
  header: string;
  path: readonly string[];
}

const nameParameters = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ['tasks/get', 'taskId'],
  ['tasks/update', 'taskId'],
  ['tasks/cancel', 'taskId'],
]);
const httpToken = /^[\w!#$%&'*+.^`|~-]+$/;

/** The revision that a stateless request names in its body. */
export function revisionIn(message: unknown): string | undefined {
  const revision = asObject(asObject(asObject(message).params)._meta)[metaKeys.protocolVersion];
  return typeof revision === 'string' ? revision : undefined;
}

/** The headers in which a stateless request repeats parts of its body, for gateways to route by. */
export class MirroredHeaders {
  private readonly byTool = new Map<string, Mirror[]>();

  /** Notes from a page of `tools/list` which arguments are marked with `x-mcp-header`. */
  learn(result: unknown): void {
    for (const tool of asArray(asObject(result).tools)) {
      const name = nameOf(tool, contractLists[0]);
      const mirrors = mirrorsIn(asObject(tool).inputSchema, []);
      if (mirrors.length > 0) this.byTool.set(name, mirrors);
      else this.byTool.delete(name);
    }
  }

  for(message: unknown): Record<string, string> {
    const method = methodOf(message);
    if (method === undefined) return {};
    const headers: Record<string, string> = { 'mcp-method': encode(method) };
    const params = asObject(asObject(message).params);
    const parameter = nameParameters.get(method);
    const name = parameter && params[parameter];
    if (typeof name !== 'string') return headers;

    headers['mcp-name'] = encode(name);
    for (const { header, path } of (method === 'tools/call' && this.byTool.get(name)) || []) {
      const value = path.reduce((parent, key) => asObject(parent)[key], params.arguments);
      if (typeof value === 'string' || isNumber(value) || typeof value === 'boolean') {
        headers[`mcp-param-${header}`] = encode(String(value));
      }
    }
    return headers;
  }
}

function mirrorsIn(schema: unknown, path: readonly string[]): Mirror[] {
  if (!isObject(schema)) return [];
  const header = schema['x-mcp-header'];
  const own = typeof header === 'string' && httpToken.test(header) ? [{ header, path }] : [];
  const nested = Object.entries(asObject(schema.properties)).flatMap(([key, property]) =>
    mirrorsIn(property, [...path, key]),
  );
  return [...own, ...nested];
}

function encode(value: string): string {
  const plain =
    /^[ -~]*$/.test(value) && value === value.trim() && !/^=\?base64\?.*\?=$/.test(value);
  return plain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}
