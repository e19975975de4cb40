import { isObject } from '@mcpward/model';

/** `prose` is only read. `exact` validates or identifies, so no other text can stand in for it. */
export type Role = 'prose' | 'exact' | 'other';

export interface Place {
  role: Role;
  /** The way to the string, or to the object whose key it is. Valid only during the visit. */
  path: readonly (string | number)[];
  isKey: boolean;
}

const prose = new Set(['description', 'title', 'instructions', '$comment']);
const exact = new Set([
  ...['name', 'uri', 'uriTemplate', 'enum', 'const', 'pattern'],
  ...['required', 'dependentRequired', '$ref', '$anchor'],
]);
/** What is under these is data, whose keys are no keywords. */
const data = new Set(['default', 'examples', '_meta']);
/** The keys of these are names, and no keywords. */
const maps = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

/** Passes each string and key of a JSON value through a function. What does not change is not copied. */
export function mapPlaces<Value>(
  value: Value,
  replace: (text: string, place: Place) => string | undefined,
): Value {
  const path: (string | number)[] = [];
  const visit = (node: unknown, role: Role | undefined, isMap = false): unknown => {
    if (typeof node === 'string')
      return replace(node, { role: role ?? 'other', path, isKey: false });
    if (!Array.isArray(node) && !isObject(node)) return node;
    const before: [string | number, unknown][] = Array.isArray(node)
      ? [...node.entries()]
      : Object.entries(node);
    const after = before.map(([key, child]): [string | number, unknown] => {
      const name = typeof key === 'string' && replace(key, { role: 'exact', path, isKey: true });
      const keyword = isMap || role ? '' : String(key);
      path.push(key);
      const copy = visit(child, role ?? roleUnder(keyword, child), maps.has(keyword));
      path.pop();
      return [typeof name === 'string' ? name : key, copy];
    });
    if (after.every(([key, child], at) => key === before[at]?.[0] && child === before[at][1]))
      return node;
    return Array.isArray(node) ? after.map(([, child]) => child) : Object.fromEntries(after);
  };
  return visit(value, undefined) as Value;
}

/** Each string and key, to its place's visitor. */
export function eachPlace(value: unknown, visit: (text: string, place: Place) => void): void {
  mapPlaces(value, (text, place) => {
    visit(text, place);
    return text;
  });
}

function roleUnder(keyword: string, child: unknown): Role | undefined {
  if (exact.has(keyword)) return 'exact';
  if (data.has(keyword)) return 'other';
  return prose.has(keyword) && typeof child === 'string' ? 'prose' : undefined;
}
