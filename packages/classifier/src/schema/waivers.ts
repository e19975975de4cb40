import { asArray, asObject, type JsonObject } from '@mcpward/model';
import { createFinder, keywordRole, type Answer, type Finder } from '@mcpward/schema/internal';
import { otherThan, unchanged, type Pair } from '../difference';
import { extend, type Aligned } from './align';
import {
  allOf,
  isCertain,
  nodesOf,
  propertiesOf,
  type Node,
  type Place,
  type Variant,
} from './place';
import type { Role } from './roles';

/** One thing that a subschema asks of a value: a keyword, or one name under `required`. */
interface Demand {
  node: Node;
  keyword: string;
  name?: string;
}

/** A demand that no value meets. */
export interface Waiver {
  at: Aligned;
  /** The member to blame. */
  path: string;
}

/** Each trial reads the schemas anew. */
const mostTrials = 300;

const tooMany: Answer = {
  verdict: 'undecided',
  reason: 'it has too many parts that no value fits',
};

/** The subschemas under these describe no part of a value, so nothing is lost sight of with them. */
const tests = ['not', 'contains', 'propertyNames', 'if', 'dependencies', 'dependentSchemas'];

/**
 * An object with a required member that nothing fits has no values, so every edit in it is safe in
 * pure logic. This finds the fewest demands without which each object and array of the sender has
 * values, and reads both versions without them.
 */
export class Waivers {
  readonly all: Waiver[] = [];
  /** Why there may be more than were found. */
  doubt?: Answer;
  /** Answers as if the waived demands were not made. */
  find: Finder;
  private standIns: ReadonlyMap<unknown, JsonObject> = new Map();
  private trials = 0;
  private exhaustedBudgets = 0;

  constructor(
    private readonly roots: Pair<unknown>,
    private readonly role: Role,
    strict: Finder,
  ) {
    this.find = strict;
  }

  /** Parts go before their wholes, so that the innermost demand is the one waived. */
  search(aligned: readonly Aligned[]): void {
    for (const at of aligned.toReversed()) {
      for (const group of at.groups) {
        for (const variant of group[this.role.sender]) this.mend(variant, at, group);
      }
    }
  }

  private mend(variant: Variant, at: Aligned, group: Pair<Place>): void {
    const others = group[otherThan(this.role.sender)];
    const types = ['object', 'array'].filter(
      (type) => variant.types.includes(type) && variant.nodes.some((node) => hasParts(node, type)),
    );
    for (const type of types) {
      const schema = allOf([variant.schema, { type }]);
      const plainest = variant.types.length === 1 ? variant.schema : schema;
      // A name that is always required has a value if its object has one.
      if (variant.nodes.every(isCertain) && this.verdictOn(plainest, this.find) === 'found')
        continue;
      this.waive(this.hopelessNames(variant), at, others);
      const fitsWithout = (demands: Demand[]): boolean =>
        !this.isEmpty(schema, this.trial(demands));
      if (!this.isEmpty(schema, this.find)) continue;
      const demands = variant.nodes.filter(isCertain).flatMap(demandsOf);
      // Names go last, and so are waived first: a keyword is blamed only if it fails with none.
      const ordered = demands.toSorted((a, b) => Number('name' in a) - Number('name' in b));
      if (fitsWithout(ordered)) this.waive(fewest(ordered, [], fitsWithout), at, others);
    }
  }

  /** Required names whose own schemas have no value, under a condition too. */
  private hopelessNames({ nodes }: Variant): Demand[] {
    const declared = propertiesOf(nodes);
    return nodes.flatMap(demandsOf).filter(({ node, name }) => {
      const sites = (name === undefined ? undefined : declared.get(name))?.filter(
        (site) => isCertain(site) || site.condition === node.condition,
      );
      return sites && this.isEmpty(allOf(sites.map(({ schema }) => schema)), this.find);
    });
  }

  private waive(demands: Demand[], at: Aligned, others: Place): void {
    if (demands.length === 0) return;
    const theirs = nodesOf(others).flatMap(demandsOf);
    const waived = [...demands, ...theirs.filter((one) => demands.some((own) => isSame(own, one)))];
    for (const { name } of demands) {
      this.all.push({ at, path: name === undefined ? at.path : extend(at.path, `.${name}`) });
    }
    this.find = this.trial(waived);
    this.standIns = without(waived, this.standIns);
  }

  private trial(demands: Demand[]): Finder {
    if (++this.trials > mostTrials) this.doubt ??= tooMany;
    if (this.doubt) return this.find;
    return createFinder({ formats: true, standIns: without(demands, this.standIns) });
  }

  private isEmpty(schema: unknown, find: Finder): boolean {
    return this.verdictOn(schema, find) === 'none';
  }

  private verdictOn(schema: unknown, find: Finder): Answer['verdict'] {
    if (this.doubt) return 'undecided';
    const answer = find({
      accepted: [{ root: this.roots[this.role.sender], schema }],
      rejected: [],
      properties: this.role.side === 'input' ? 'declared' : 'all',
    });
    const isExhausted = answer.verdict === 'undecided' && answer.reason.includes('step budget');
    if (isExhausted && ++this.exhaustedBudgets > 2) this.doubt = answer;
    return answer.verdict;
  }
}

function hasParts({ keywords }: Node, type: string): boolean {
  const said = type === 'object' ? /[pP]roperties$|^required$/ : /[iI]tems$/;
  return Object.keys(keywords).some((keyword) => said.test(keyword));
}

function demandsOf(node: Node): Demand[] {
  return Object.entries(node.keywords).flatMap(([keyword, value]): Demand[] => {
    if (keyword !== 'required') {
      return keywordRole(keyword) === 'assertion' || tests.includes(keyword)
        ? [{ node, keyword }]
        : [];
    }
    return asArray(value)
      .filter((name) => typeof name === 'string')
      .map((name) => ({ node, keyword, name }));
  });
}

function isSame(a: Demand, b: Demand): boolean {
  if (a.keyword !== b.keyword || a.name !== b.name) return false;
  const [before, after] = [a, b].map(({ node, keyword }) => node.keywords[keyword]);
  return a.name !== undefined || unchanged({ before, after });
}

/** Of demands whose waiving is enough, those that cannot be kept. Halving keeps the trials few. */
function fewest(
  open: Demand[],
  waived: Demand[],
  isEnough: (demands: Demand[]) => boolean,
): Demand[] {
  if (isEnough(waived)) return [];
  if (open.length < 2) return open;
  const [early, late] = [open.slice(0, open.length >> 1), open.slice(open.length >> 1)];
  const first = fewest(early, [...waived, ...late], isEnough);
  return [...first, ...fewest(late, [...waived, ...first], isEnough)];
}

function without(
  demands: readonly Demand[],
  earlier: ReadonlyMap<unknown, JsonObject>,
): Map<unknown, JsonObject> {
  const standIns = new Map(earlier);
  for (const { node, keyword, name } of demands) {
    const own = standIns.get(node.schema) ?? asObject(node.schema);
    const rest =
      name === undefined ? undefined : asArray(own.required).filter((one) => one !== name);
    standIns.set(node.schema, { ...own, [keyword]: rest });
  }
  return standIns;
}
