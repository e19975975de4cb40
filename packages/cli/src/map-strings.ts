import { isObject } from '@mcpward/model';

/** A copy of a JSON value with each string, and each key, passed through a function. */
export function mapStrings<Value>(
  value: Value,
  mapText: (text: string) => string,
  mapKey: (key: string) => string = (key) => key,
): Value {
  const copy = (node: unknown): unknown => {
    if (typeof node === 'string') return mapText(node);
    if (Array.isArray(node)) return node.map(copy);
    if (!isObject(node)) return node;
    return Object.fromEntries(
      Object.entries(node).map(([key, child]) => [mapKey(key), copy(child)]),
    );
  };
  return copy(value) as Value;
}

/** A pattern that matches this text and nothing else. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
