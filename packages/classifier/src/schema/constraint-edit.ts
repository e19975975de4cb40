import { stableJson } from '@mcpward/model';
import { both, otherThan, unchanged, unionOf, type Pair, type Version } from '../difference';
import type { Aligned } from './align';
import { describeConstraints, type KeywordEdit } from './clauses';
import { sharedConditions } from './conditions';
import type { Edit, Probe } from './edit';
import type { Outline } from './outline';
import {
  allOf,
  branchesOf,
  isCertain,
  nodesOf,
  propertiesOf,
  schemaOf,
  type Node,
  type Place,
} from './place';
import type { Role } from './roles';
import { ownSchema, signatureOf } from './signature';
import { unmatchedProperties } from './unmatched';

interface Context {
  outlines: Pair<Outline>;
  role: Role;
  /** The properties of the place that have an edit of their own. */
  edited: ReadonlySet<string>;
}

/** What differs in the constraints on a value itself, as opposed to those on its parts. */
export function constraintEdit(at: Aligned, context: Context): Edit | undefined {
  const keywords = at.groups.flatMap((group) =>
    [undefined, ...sharedConditions(group)].flatMap((condition) =>
      keywordEdits(group, condition, context),
    ),
  );
  const isRegrouped =
    unionOf(at.rest).length > 0 || at.places.before.length !== at.places.after.length;
  if (keywords.length === 0 && !isRegrouped) return undefined;
  const written = both(at.places, (place) => nodesOf(place).map(({ schema }) => schema));
  if (at.groups.length === 0 && unchanged(written)) return undefined;

  const stillDeclared = propertiesOf(nodesOf(at.places.after));
  const lost = [...unmatchedProperties(at, context.outlines).before.keys()].filter(
    (name) => !stillDeclared.has(name),
  );
  const nodes = editedNodes(at, context);
  const pointer = (at.sites.after ?? at.sites.before)?.pointer ?? context.role.pointer;
  const origins = both(nodes, (some) => some.map((node) => node.pointer));
  // A pattern that comes or goes moves properties between parts, so no part can answer for it.
  const answersForAll =
    (!at.hasParts && context.edited.size === 0) ||
    keywords.some(({ keyword }) => keyword === 'patternProperties');
  return {
    kind: lost.length > 0 ? 'property-removed' : 'constraint',
    key: unionOf(origins).length > 0 ? JSON.stringify(origins) : pointer,
    at,
    scope: at.scope,
    pointer,
    ...describeConstraints(at, { keywords, lost }, context),
    values: both(at.sites, (site, version) =>
      nodes[version].length === 1 ? nodes[version][0]?.schema : site?.schema,
    ),
    probes: (from) => (answersForAll ? [wholeProbe(at, from)] : ownProbes(at, from, context)),
  };
}

function keywordEdits(
  group: Pair<Place>,
  condition: string | undefined,
  { outlines, edited }: Context,
): KeywordEdit[] {
  const stated = both(group, (place, version) =>
    nodesOf(place)
      .filter((node) => node.condition === condition)
      .map((node) => signatureOf(node, outlines[version], edited)),
  );
  if (unchanged(stated)) return [];
  return unionOf(both(stated, (all) => all.flatMap((own) => Object.keys(own))))
    .map((keyword) => ({
      keyword,
      values: both(stated, (all) => distinct(all.map((own) => own[keyword]))),
      isConditional: condition !== undefined,
    }))
    .filter(({ values }) => !unchanged(values));
}

function distinct(values: unknown[]): unknown[] {
  const stated = values.filter((value) => value !== undefined);
  if (stated.length < 2) return stated;
  const byJson = new Map(stated.map((value) => [stableJson(value), value]));
  return [...byJson.keys()].sort().map((json) => byJson.get(json));
}

/** The nodes whose own constraints or number of branches the other version has nowhere at this place. */
function editedNodes(at: Aligned, { outlines, edited }: Context): Pair<Node[]> {
  const signed = both(at.places, (place, version) =>
    nodesOf(place).map((node) => ({
      node,
      json: stableJson([signatureOf(node, outlines[version], edited), branchesOf(node).length]),
    })),
  );
  return both(signed, (all, version) => {
    const known = new Set(['[{},0]', ...signed[otherThan(version)].map(({ json }) => json)]);
    return all.filter(({ json }) => !known.has(json)).map(({ node }) => node);
  });
}

function wholeProbe({ places }: Aligned, from: Version): Probe {
  return { accepted: [schemaOf(places[from])], rejected: [schemaOf(places[otherThan(from)])] };
}

/** A value of each variant that the other version rejects, and not for the sake of its parts. */
function ownProbes(at: Aligned, from: Version, { edited }: Context): Probe[] {
  const whole = both(at.places, schemaOf);
  const to = otherThan(from);
  const own = (nodes: Node[]): unknown =>
    allOf(nodes.filter(isCertain).map((node) => ownSchema(node, edited)));
  return [
    ...at.groups.map((group) => ({
      accepted: [schemaOf(group[from])],
      rejected: [whole[to], ...group[to].map(({ nodes }) => own(nodes))],
    })),
    { accepted: [schemaOf(at.rest[from])], rejected: [whole[to]] },
  ];
}
