import { asArray, asObject } from '@mcpward/model';
import { both, unionOf, type Pair } from '../difference';
import { pairUp } from '../pairing';
import { assuming, sharedConditions } from './conditions';
import type { Outline } from './outline';
import { nodesOf, ofType, propertiesOf, siteIn, type Node, type Place, type Site } from './place';

/** The way from a value to a part of it, in both versions. */
export interface Step {
  /** What it adds to a path: `.name`, `[]`, `[0]` or `.*`. */
  suffix: string;
  /** For each variant of the value, the subschemas of the part. */
  sites: Pair<Site[][]>;
  /** Makes a schema for the value that says only this about the part. */
  enclose: Pair<(schema: unknown) => unknown>;
  isConditional?: boolean;
}

export const otherProperties = '.*';

/** The variants of this type, provided that both versions have some. */
export function inBoth(group: Pair<Place>, type: 'object' | 'array'): Pair<Place> | undefined {
  const places = both(group, (place) => ofType(place, type));
  return places.before.length > 0 && places.after.length > 0 ? places : undefined;
}

/** The parts of a value that either version describes, but for properties that only one declares. */
export function stepsFrom(group: Pair<Place>, outlines: Pair<Outline>): Step[] {
  const [objects, arrays] = [inBoth(group, 'object'), inBoth(group, 'array')];
  const conditions = sharedConditions(group);
  const steps = [
    ...(objects ? [...propertySteps(objects), ...mapSteps(objects)] : []),
    ...(arrays ? itemSteps(arrays, outlines) : []),
  ];
  const split = conditions.size > 0 ? steps.flatMap((step) => splitBy(conditions, step)) : steps;
  return split.filter(hasSites);
}

/** One step for what always holds of a part, and one for what holds under each condition. */
function splitBy(conditions: ReadonlySet<string | undefined>, step: Step): Step[] {
  const present = new Set(
    [...step.sites.before, ...step.sites.after].flat().flatMap(({ condition }) => condition ?? []),
  );
  const split = [...present].filter((condition) => conditions.has(condition));
  const narrowed = (pick: (sites: Site[]) => Site[]): Step['sites'] =>
    both(step.sites, (all) => all.map(pick));
  return [
    {
      ...step,
      sites: narrowed((sites) => sites.filter((site) => !conditions.has(site.condition))),
    },
    ...split.map((condition) => ({
      ...step,
      sites: narrowed((sites) => assuming(condition, sites)),
      isConditional: true,
    })),
  ];
}

function hasSites({ sites }: Step): boolean {
  return [...sites.before, ...sites.after].some(({ length }) => length > 0);
}

function propertySteps(objects: Pair<Place>): Step[] {
  const declared = both(objects, (place) => place.map(({ nodes }) => propertiesOf(nodes)));
  return [...new Set(declared.before.flatMap((properties) => [...properties.keys()]))]
    .map((name) => ({
      suffix: `.${name}`,
      sites: both(declared, (all) =>
        all.map((properties) => properties.get(name)).filter((sites) => sites !== undefined),
      ),
      enclose: both(objects, () => (schema: unknown) => ({ properties: { [name]: schema } })),
    }))
    .filter(({ sites }) => sites.after.length > 0);
}

function mapSteps(objects: Pair<Place>): Step[] {
  const keysOf = (keyword: string): Pair<string[]> =>
    both(objects, (place) => [
      ...new Set(
        nodesOf(place).flatMap(({ keywords }) => Object.keys(asObject(keywords[keyword]))),
      ),
    ]);
  const anything = (keyword: string): unknown =>
    Object.fromEntries(unionOf(keysOf(keyword)).map((key) => [key, true]));
  const others: Step = {
    suffix: otherProperties,
    sites: both(objects, (place) =>
      sitesIn(place, (node) => firstIn(node, 'additionalProperties', 'unevaluatedProperties')),
    ),
    enclose: both(objects, () => (additionalProperties: unknown) => ({
      properties: anything('properties'),
      patternProperties: anything('patternProperties'),
      additionalProperties,
    })),
  };

  const kept = pairUp(keysOf('patternProperties'), (source) => source);
  const edited = pairUp(kept.rest, () => '');
  const patterns = [...kept.pairs, ...edited.pairs].map((sources): Step => ({
    suffix: `./${sources.after}/`,
    sites: both(sources, (source, version) =>
      sitesIn(objects[version], (node) => {
        const schemas = new Map(Object.entries(asObject(node.keywords.patternProperties)));
        return (
          schemas.has(source) && siteIn(node, schemas.get(source), 'patternProperties', source)
        );
      }),
    ),
    enclose: both(sources, (source) => (schema: unknown) => ({
      patternProperties: { [source]: schema },
    })),
  }));
  return [...patterns, others];
}

function itemSteps(arrays: Pair<Place>, outlines: Pair<Outline>): Step[] {
  const length = unionOf(both(arrays, nodesOf)).reduce(
    (most, node) => Math.max(most, asArray(node.keywords[tupleKeywords(node).first]).length),
    0,
  );
  return Array.from({ length: length + 1 }, (_, index) => ({
    suffix: index < length ? `[${index}]` : '[]',
    sites: both(arrays, (place) => sitesIn(place, (node) => itemIn(node, index))),
    enclose: both(outlines, ({ listsItems }) => (schema: unknown) => {
      if (length === 0) return { items: schema };
      const { first, later } = listsItems ? olderTuple : newerTuple;
      const skipped = Array<unknown>(index).fill(true);
      return index < length
        ? { [first]: [...skipped, schema] }
        : { [first]: skipped, [later]: schema };
    }),
  }));
}

const olderTuple = { first: 'items', later: 'additionalItems' };
const newerTuple = { first: 'prefixItems', later: 'items' };

function tupleKeywords({ keywords }: Node): typeof newerTuple {
  return Array.isArray(keywords.items) ? olderTuple : newerTuple;
}

function itemIn(node: Node, index: number): Site | false {
  const { first, later } = tupleKeywords(node);
  const schema = asArray(node.keywords[first])[index];
  if (schema === undefined) return firstIn(node, later, 'unevaluatedItems');
  return siteIn(node, schema, first, index);
}

function firstIn(node: Node, ...keywords: string[]): Site | false {
  const keyword = keywords.find((one) => node.keywords[one] !== undefined);
  return keyword !== undefined && siteIn(node, node.keywords[keyword], keyword);
}

function sitesIn(place: Place, siteOf: (node: Node) => Site | false): Site[][] {
  return place.map(({ nodes }) => nodes.flatMap((node) => siteOf(node) || []));
}
