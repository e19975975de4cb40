import { asArray, asObject, stableJson, toPointer, type JsonObject } from '@mcpward/model';
import { isExactNumber } from '@mcpward/model/internal';

/** A subschema, and where it is written. */
export interface Site {
  schema: unknown;
  pointer: string;
  /** Tells apart the conditions, such as an `if`, under which alone it applies. */
  condition?: string | undefined;
}

/** A subschema that has a say at some place. */
export interface Node extends Site {
  keywords: JsonObject;
}

/** One form that a value can take: all the subschemas that apply, given one branch of a union. */
export interface Variant {
  nodes: Node[];
  /** A schema for the values of this form. */
  schema: unknown;
  /** Which of `jsonTypes` those values may have. */
  types: string[];
}

/** What a schema says about one part of a value, however references and unions spread that out. */
export type Place = Variant[];

export const jsonTypes = ['string', 'integer', 'number', 'boolean', 'array', 'object', 'null'];

export function siteIn(node: Site, schema: unknown, ...path: (string | number)[]): Site {
  return { schema, pointer: node.pointer + toPointer(path), condition: node.condition };
}

export function nodeAt({ schema, pointer, condition }: Site): Node {
  return { schema, pointer, condition, keywords: asObject(schema) };
}

export function sitesUnder(node: Node, keyword: string): Site[] {
  return asArray(node.keywords[keyword]).map((schema, at) => siteIn(node, schema, keyword, at));
}

export function branchesOf(node: Node): Site[] {
  return [...sitesUnder(node, 'anyOf'), ...sitesUnder(node, 'oneOf')];
}

export function allOf(schemas: readonly unknown[]): unknown {
  if (schemas.includes(false)) return false;
  return schemas.length > 1 ? { allOf: schemas } : schemas.length === 0 || schemas[0];
}

export function schemaOf(place: Place): unknown {
  const schemas = place.map(({ schema }) => schema).filter((schema) => schema !== false);
  return schemas.length > 1 ? { anyOf: schemas } : schemas.length > 0 && schemas[0];
}

export function nodesOf(place: Place): readonly Node[] {
  if (place.length < 2) return place[0]?.nodes ?? [];
  const nodes = place.flatMap((variant) => variant.nodes);
  return [...new Map(nodes.map((node) => [node.pointer, node])).values()];
}

export function isCertain({ condition }: Site): boolean {
  return condition === undefined;
}

export function ofType(place: Place, type: string): Place {
  return place.filter(({ types }) => types.includes(type));
}

export function typesOf(nodes: readonly Node[]): string[] {
  let types = jsonTypes;
  for (const node of nodes.filter(isCertain))
    for (const list of typeListsIn(node)) types = types.filter((type) => list.includes(type));
  return types;
}

/** Where types contradict each other, their author may have meant any of them. */
export function typesMeantBy(nodes: readonly Node[]): string[] {
  const certain = nodes.filter(isCertain);
  if (certain.some(({ schema }) => schema === false)) return [];
  const stated = certain.flatMap(typeListsIn).flat();
  return jsonTypes.filter((type) => stated.includes(type));
}

/** The types that a node names, and those of the values that it lists. */
function typeListsIn(node: Node): unknown[][] {
  if (node.schema === false) return [[]];
  const { type, nullable } = node.keywords;
  const stated: unknown[] = Array.isArray(type) ? type : [type];
  const names = nullable === true ? [...stated, 'null'] : stated;
  const named = names.includes('number') ? [...names, 'integer'] : names;
  const listed = listedIn(node)?.map(typeOf);
  return [...(type === undefined || type === null ? [] : [named]), ...(listed ? [listed] : [])];
}

export function typeOf(value: unknown): string {
  if (Array.isArray(value)) return 'array';
  if (Number.isInteger(value)) return 'integer';
  if (isExactNumber(value)) return /^-?\d+$|e\+/.test(String(value)) ? 'integer' : 'number';
  return value === null ? 'null' : typeof value;
}

function listedIn({ keywords }: Node): readonly unknown[] | undefined {
  if (keywords.const !== undefined) return [keywords.const];
  return Array.isArray(keywords.enum) ? keywords.enum : undefined;
}

/** The only values that a place allows, as JSON, if it lists them. */
export function valuesOf(place: Place): Set<string> | undefined {
  const lists = place.map(({ nodes, types }) => {
    if (types.every((type) => type === 'null')) return types;
    const [first, ...others] = nodes
      .filter(isCertain)
      .map(listedIn)
      .filter((list) => list !== undefined)
      .map((list) => new Set(list.map(stableJson)));
    return first && [...first].filter((value) => others.every((list) => list.has(value)));
  });
  return lists.every((list) => list !== undefined) ? new Set(lists.flat()) : undefined;
}

/** By name, where the nodes declare each property. */
export function propertiesOf(nodes: readonly Node[]): Map<string, Site[]> {
  const sites = new Map<string, Site[]>();
  for (const node of nodes) {
    const properties = asObject(node.keywords.properties);
    for (const name of Object.keys(properties)) {
      const schema = properties[name];
      if (schema === undefined) continue;
      sites.set(name, [...(sites.get(name) ?? []), siteIn(node, schema, 'properties', name)]);
    }
  }
  return sites;
}

/** The names that every variant requires. */
export function requiredIn(place: Place): Set<string> {
  const [first = [], ...others] = place.map(
    ({ nodes }) =>
      new Set(nodes.filter(isCertain).flatMap(({ keywords }) => asArray(keywords.required))),
  );
  return new Set(
    [...first]
      .filter((name) => typeof name === 'string')
      .filter((name) => others.every((names) => names.has(name))),
  );
}
