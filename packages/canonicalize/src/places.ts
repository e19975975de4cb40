import { pinnedLists, isObject } from '@mcpward/model';
import { keywordRole } from '@mcpward/schema/internal';

export interface Place {
  /**
   * `prose` is only read. `exact` validates or identifies, so no other text can stand in for it.
   * `data`, such as a default, may be acted on. `code` is an app's view, which no model reads.
   */
  role: 'prose' | 'exact' | 'data' | 'code';
  /** The way to the string, or to the object whose key it is. Valid only during the visit. */
  path: readonly (string | number)[];
  isKey: boolean;
}

/** What a value is part of. An `extension` is a member that we do not know, and a `note` such a keyword. */
type Within = Place['role'] | 'definition' | 'extension' | 'view' | 'schema' | 'schemas' | 'note';

const each = (within: Within, keys: string[]): [string, Within][] =>
  keys.map((key) => [key, within]);

const members = new Map([
  ...each('exact', ['name', 'uri', 'uriTemplate', 'mimeType', 'protocolVersion']),
  ...each('data', ['capabilities', 'execution', 'blob']),
  ...each('definition', ['serverInfo', 'arguments', ...pinnedLists.map(({ member }) => member)]),
  ...each('schema', ['inputSchema', 'outputSchema']),
  ...each('prose', ['title', 'description', '$comment', 'instructions']),
  ...each('view', ['views', 'contents']),
]);

const keywords = new Map([
  ...each('note', ['title', 'description', '$comment']),
  ...each('prose', ['examples']),
  ...each('data', ['default', '$id']),
  ...each('exact', ['x-mcp-header']),
]);

/**
 * Passes each string and key of a contract through a function. Position decides its role: a parameter
 * named `enum` has a description, and a `default` that holds one has none. Any JSON value can be
 * walked, and what does not change is not copied.
 */
export function mapPlaces<Value>(
  value: Value,
  replace: (text: string, place: Place) => string | undefined,
): Value {
  const path: (string | number)[] = [];
  const visit = (node: unknown, within: Within): unknown => {
    if (typeof node === 'string')
      return replace(node, { role: roleOf(node, within), path, isKey: false });
    if (Array.isArray(node)) {
      const items = node.map((item: unknown, index) => visitAt(index, item, within));
      return items.every((item, index) => item === node[index]) ? node : items;
    }
    if (!isObject(node)) return node;
    const keys = Object.keys(node);
    let members: [string, unknown][] | undefined;
    keys.forEach((key, index) => {
      const child = node[key];
      const name = replace(key, { role: 'exact', path, isKey: true }) ?? key;
      const copy = visitAt(key, child, below(within, key, child));
      if (name !== key || copy !== child) members ??= Object.entries(node).slice(0, index);
      members?.push([name, copy]);
    });
    return members ? Object.fromEntries(members) : node;
  };
  const visitAt = (key: string | number, child: unknown, within: Within): unknown => {
    path.push(key);
    const copy = visit(child, within);
    path.pop();
    return copy;
  };
  return visit(value, 'definition') as Value;
}

function below(within: Within, key: string, child: unknown): Within {
  if (within === 'view' && key === 'text') return 'code';
  if (within === 'definition' || within === 'view') return members.get(key) ?? 'extension';
  if (within === 'schemas') return 'schema';
  // A reference may lead below an unknown keyword, so an object in a note is read as a schema.
  if (within !== 'schema' && within !== 'note') return within;
  const role = keywordRole(key, child);
  if (role === 'schema' || role === 'schema-list') return 'schema';
  if (role === 'schema-map') return 'schemas';
  return keywords.get(key) ?? (role === 'unknown' ? 'note' : 'exact');
}

function roleOf(text: string, within: Within): Place['role'] {
  if (within === 'extension') return /^[a-z][a-z\d+.-]*:\/\/\S*$/i.test(text) ? 'data' : 'prose';
  if (within === 'prose' || within === 'note') return 'prose';
  return within === 'data' || within === 'code' ? within : 'exact';
}
