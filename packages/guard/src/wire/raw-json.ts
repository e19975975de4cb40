// Takes valid JSON apart as text. What is relayed keeps its spelling, such as `1.0`.
import { stringifyJson } from '@mcpward/model';
import { endOfString } from '@mcpward/model/internal';

/** The text of each item of an array, or of each `"key":value` of an object. */
export function childrenOf(json: string): string[] {
  const children: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      at = endOfString(json, at);
    } else if (character === '{' || character === '[') {
      if (depth++ === 0) start = at + 1;
    } else if (
      character === ',' ? depth === 1 : (character === '}' || character === ']') && --depth === 0
    ) {
      children.push(json.slice(start, at).trim());
      start = at + 1;
    }
  }
  return children.filter((child) => child !== '');
}

/** The text of each value of an object. Of duplicate keys the last counts, as in `JSON.parse`. */
export function membersOf(json: string): Map<string, string> {
  return new Map(
    childrenOf(json).map((member) => {
      const end = endOfString(member, 0) + 1;
      return [
        String(JSON.parse(member.slice(0, end))),
        member.slice(member.indexOf(':', end) + 1).trim(),
      ];
    }),
  );
}

export function objectOf(members: Iterable<readonly [string, string]>): string {
  return `{${Array.from(members, ([key, value]) => `${JSON.stringify(key)}:${value}`).join(',')}}`;
}

/** The same JSON with another value at a path of objects. */
export function withValueAt(json: string, path: readonly string[], value: unknown): string {
  return changedAt(json, path, () => stringifyJson(value));
}

/** The same JSON with one more item in the array at a path of objects. */
export function withItemAt(json: string, path: readonly string[], item: unknown): string {
  return changedAt(
    json,
    path,
    (list) => `[${[...childrenOf(list), stringifyJson(item)].join(',')}]`,
  );
}

function changedAt(
  json: string,
  [key, ...rest]: readonly string[],
  change: (json: string) => string,
): string {
  if (key === undefined) return change(json);
  const members = membersOf(json.startsWith('{') ? json : '{}');
  return objectOf(members.set(key, changedAt(members.get(key) ?? '{}', rest, change)));
}
