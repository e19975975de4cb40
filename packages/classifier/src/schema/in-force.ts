import { dialectOf } from '@mcpward/schema';
import { isBan, subschemasOf } from '@mcpward/schema/internal';
import type { Outline } from './outline';
import { jsonTypes, nodeAt, siteIn, sitesUnder, typesOf, type Node, type Site } from './place';

const keywordsByType = {
  string: ['pattern'],
  array: ['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  object: [
    'properties',
    'patternProperties',
    'additionalProperties',
    'unevaluatedProperties',
    'propertyNames',
    'required',
    'dependencies',
    'dependentRequired',
    'dependentSchemas',
  ],
};

const typeFor = new Map(
  Object.entries(keywordsByType).flatMap(([type, keywords]) =>
    keywords.map((keyword) => [keyword, type]),
  ),
);

/** Their subschemas are about the value itself, not a part of it. */
const inPlace = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  'dependencies',
  'dependentSchemas',
];

/** The subschemas that a validator can come to, by pointer, with the types that a value may have there. */
export function nodesInForce(outline: Outline, rootTypes: readonly string[]): Map<string, InForce> {
  const isDraft7 = dialectOf(outline.root.schema) === 'draft-07';
  const found = new Map<string, InForce>();
  const queue = [{ site: outline.root, possible: rootTypes }];
  for (const { site, possible } of queue) {
    const node = nodeAt(site);
    const known = found.get(site.pointer)?.types ?? [];
    const allowed = isBan(site.schema) ? [] : typesOf(withConjuncts(node, outline));
    const fresh = allowed.filter((type) => possible.includes(type) && !known.includes(type));
    if (fresh.length === 0) continue;

    const types = [...known, ...fresh];
    const applies = (keyword: string): boolean =>
      isDraft7 && '$ref' in node.keywords ? keyword === '$ref' : hasEffect(keyword, node, types);
    found.set(site.pointer, { node, types, applies });
    for (const target of outline.targetsOf(node)) queue.push({ site: target, possible: types });
    for (const { schema, path } of subschemasOf(node.keywords)) {
      const keyword = String(path[0]);
      if (!applies(keyword)) continue;
      queue.push({
        site: siteIn(node, schema, ...path),
        possible: inPlace.includes(keyword) ? types : jsonTypes,
      });
    }
  }
  return found;
}

export interface InForce {
  node: Node;
  types: readonly string[];
  applies: (keyword: string) => boolean;
}

function hasEffect(keyword: string, { keywords }: Node, types: readonly string[]): boolean {
  if (['$defs', 'definitions', 'contentSchema'].includes(keyword)) return false;
  if (keyword === 'if') return 'then' in keywords || 'else' in keywords;
  if (keyword === 'then' || keyword === 'else')
    return 'if' in keywords && keywords.if !== (keyword === 'else');
  if (keyword === 'additionalItems' && !Array.isArray(keywords.items)) return false;
  const type = typeFor.get(keyword);
  return type === undefined || types.includes(type);
}

function withConjuncts(node: Node, outline: Outline): Node[] {
  const beside: Site[] = [...outline.targetsOf(node), ...sitesUnder(node, 'allOf')];
  return [node, ...beside.map(nodeAt)];
}
