import { asObject, isObject, toPointer } from '@mcpward/model';
import { createResolver, dialectOf, walkSchema, type Resolver } from '@mcpward/schema';
import { subschemasOf } from '@mcpward/schema/internal';
import { conditionalsOf } from './conditions';
import {
  allOf,
  branchesOf,
  isCertain,
  nodeAt,
  siteIn,
  sitesUnder,
  typesMeantBy,
  typesOf,
  type Node,
  type Place,
  type Site,
} from './place';

/** References and unions can multiply the places of a small schema without bound. */
export class TooManyPlaces extends Error {}

const mostSteps = 300_000;

export const referenceKeywords = ['$ref', '$dynamicRef', '$recursiveRef'];

/** One version of a schema, read place by place. */
export class Outline {
  /** Every subschema, whether it is in use or not. */
  readonly nodes: Node[] = [];
  /** Whether a tuple is a list under `items`, as before 2020-12. */
  readonly listsItems: boolean;
  readonly hasReferences: boolean;
  private resolver?: Resolver;
  private stepsLeft = mostSteps;

  constructor(readonly root: Site) {
    walkSchema(root.schema, (keywords, path) => {
      this.nodes.push(nodeAt(siteIn(root, keywords, ...path)));
    });
    this.hasReferences = this.nodes.some(({ keywords }) =>
      referenceKeywords.some((keyword) => keyword in keywords),
    );
    const hasList = this.nodes.some(({ keywords }) => Array.isArray(keywords.items));
    this.listsItems = dialectOf(root.schema, hasList ? 'draft-07' : '2020-12') !== '2020-12';
  }

  /** The place that these subschemas describe together. Two unions add their variants up. */
  placeOf(sites: readonly Site[]): Place {
    const place: Place = [];
    const forms = [{ known: [] as Node[], chosen: [] as Site[], next: sites }];
    for (const { known, chosen, next } of forms) {
      const fresh = this.applying(next, known);
      const [nodes, path] = [
        [...known, ...fresh],
        [...chosen, ...next],
      ];
      const branches = fresh.filter(isCertain).flatMap(branchesOf).filter(isPossible);
      this.spend(1 + nodes.length + branches.length);
      for (const branch of branches) forms.push({ known: nodes, chosen: path, next: [branch] });
      if (branches.length > 0) continue;
      const schema = allOf(path.filter(isCertain).map((site) => site.schema));
      place.push({ nodes, schema, types: typesOf(nodes) });
    }
    // A branch that the rest of its place rules out is just unused. Other contradictions are slips.
    const isVoid = place.every(({ types }) => types.length === 0);
    return place.map((variant) => {
      const { nodes, types } = variant;
      const isSlip = types.length === 0 && (isVoid || nodes.some((one) => !typesOf([one]).length));
      return isSlip ? { ...variant, types: typesMeantBy(nodes) } : variant;
    });
  }

  targetOf(node: Site, keyword: string): Site | undefined {
    const from = asObject(node.schema);
    const reference = from[keyword];
    if (typeof reference !== 'string') return undefined;
    const target = (this.resolver ??= createResolver(this.root.schema)).resolve(reference, from);
    if (!target) return undefined;
    const pointer = this.root.pointer + toPointer(target.path);
    return { schema: target.schema, pointer, condition: node.condition };
  }

  /** These subschemas, and all that they hold or refer to. */
  reach(sites: readonly Site[]): Site[] {
    const reached = new Map(sites.map((site) => [site.pointer, site]));
    for (const site of reached.values()) {
      const held = subschemasOf(asObject(site.schema))
        .filter(({ path }) => path[0] !== '$defs' && path[0] !== 'definitions')
        .map(({ schema, path }) => siteIn(site, schema, ...path));
      for (const next of [...held, ...this.targetsOf(site)]) reached.set(next.pointer, next);
    }
    return [...reached.values()];
  }

  targetsOf(site: Site): Site[] {
    if (!this.hasReferences) return [];
    return referenceKeywords.flatMap((keyword) => this.targetOf(site, keyword) ?? []);
  }

  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new TooManyPlaces('its references and unions multiply too far');
  }

  /** The sites and all that applies to the same value with them, unions aside, nearest first. */
  private applying(sites: readonly Site[], known: readonly Node[]): Node[] {
    const seen = new Set(known.map(({ pointer }) => pointer));
    const nodes = sites.map(nodeAt);
    for (const { pointer } of sites) seen.add(pointer);
    for (const node of nodes) {
      const beside = [...sitesUnder(node, 'allOf'), ...conditionalsOf(node)].map(nodeAt);
      for (const next of [...this.targetsOf(node).map((site) => referred(site, node)), ...beside]) {
        if (!seen.has(next.pointer)) nodes.push(next);
        seen.add(next.pointer);
      }
    }
    return nodes;
  }
}

/** A reference to another property borrows its schema, but not a description that it overrides. */
function referred(target: Site, from: Node): Node {
  const node = nodeAt(target);
  const isDefinition = /\/(\$defs|definitions)\/[^/]*$/.test(target.pointer);
  if (isDefinition || from.keywords.description === undefined) return node;
  const { description, ...keywords } = node.keywords;
  return { ...node, keywords };
}

/** zod 3 spells "or absent" as a branch that nothing matches. */
export function isPossible({ schema }: Site): boolean {
  const { not } = asObject(schema);
  return schema !== false && !(isObject(not) && Object.keys(not).length === 0);
}
