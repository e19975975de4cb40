import { asObject, isObject, stableJson } from '@mcpward/model';
import { both, type Pair } from '../difference';
import { withoutText } from './keywords';
import { branchesOf, isCertain, nodesOf, siteIn, type Node, type Place, type Site } from './place';

/** A union under a condition is not split into variants, so nothing tells its branches apart. */
const someBranch = 'some branch';

export const outcomeKeywords = ['then', 'else'];
export const dependentKeywords = ['dependentSchemas', 'dependencies'];
const conditionKeywords = [...outcomeKeywords, ...dependentKeywords];

/** The subschemas of a node that apply to its value only in some cases. */
export function conditionalsOf(node: Node): Site[] {
  const { keywords } = node;
  if (isCertain(node) && !conditionKeywords.some((keyword) => keyword in keywords)) return [];
  const outcomes = outcomeKeywords
    .filter((keyword) => keywords[keyword] !== undefined)
    .map((keyword) => ({
      ...siteIn(node, keywords[keyword], keyword),
      condition: `${keyword} ${stableJson(withoutText(keywords.if))}`,
    }));
  const dependent = dependentKeywords.flatMap((keyword) =>
    Object.entries(asObject(keywords[keyword]))
      .filter(([, schema]) => isObject(schema))
      .map(([name, schema]) => ({
        ...siteIn(node, schema, keyword, name),
        condition: `with ${name}`,
      })),
  );
  const branches = isCertain(node) ? [] : branchesOf(node);
  return [
    ...outcomes,
    ...dependent,
    ...branches.map((site) => ({ ...site, condition: someBranch })),
  ];
}

/** The conditions that both versions have at a place. What applies under one can be compared. */
export function sharedConditions(group: Pair<Place>): Set<string> {
  const { before, after } = both(
    group,
    (place) => new Set(nodesOf(place).map((node) => node.condition)),
  );
  const shared = [...before]
    .filter((one) => one !== undefined)
    .filter((one) => one !== someBranch && after.has(one));
  return new Set(shared);
}

/** The sites that apply once a condition is known to hold. */
export function assuming(condition: string, sites: readonly Site[]): Site[] {
  return sites
    .filter((site) => isCertain(site) || site.condition === condition)
    .map((site) => ({ ...site, condition: undefined }));
}
