import type { JsonObject } from '@mcpward/model';
import { Doubt, type Budget } from '../budget';
import { isArray, quote } from '../json';
import { readConstraints, type Constraints, type Schema } from './constraints';
import type { Dialect } from './dialect';
import { withNumericBounds } from './draft-04';
import type { Resolver, Resource } from './references';

/** How to read a schema where the drafts, or its users, leave a choice. */
export interface Reading {
  /** For a schema with no `$schema`. */
  dialect?: Dialect | undefined;
  formats?: boolean | undefined;
  /** Draft-07 says to ignore whatever stands beside `$ref`; ajv and the SDKs apply it. */
  ignoreDraft7Siblings?: boolean;
  /** For some subschemas, the keywords to read instead of their own. */
  standIns?: ReadonlyMap<unknown, JsonObject> | undefined;
}

/** Where in its document a schema stands. */
interface Place {
  reading: Reading;
  resolver: Resolver;
  budget: Budget;
  hasBooleanBounds: boolean;
  /** The dynamic anchors in force. */
  anchors: Resource['dynamicAnchors'];
  dialectAt(schema: JsonObject): Dialect;
  nodeOf(child: Schema): SchemaNode;
}

/** A keyword whose meaning is unknown: it is malformed, or refers to something that is not there. */
export interface Fault {
  kind: 'malformed' | 'dangling' | 'remote';
  keyword: string;
  value: unknown;
  reason: string;
}

export const referenceKeywords = ['$ref', '$dynamicRef', '$recursiveRef'] as const;

/** One schema of a document, with the differences between dialects smoothed over. */
export class SchemaNode {
  readonly constraints: Constraints;
  readonly dialect: Dialect;
  readonly faults: Fault[];
  private readonly targets: Schema[] = [];
  private loopCheck: 'pending' | 'running' | 'passed' = 'pending';

  constructor(
    readonly id: number,
    readonly schema: Schema,
    private readonly place: Place,
  ) {
    const object = typeof schema === 'boolean' ? {} : schema;
    this.dialect = place.dialectAt(object);
    const onlyReference =
      place.reading.ignoreDraft7Siblings && this.dialect === 'draft-07' && '$ref' in object;
    const keywords = onlyReference
      ? { $ref: object.$ref }
      : (place.reading.standIns?.get(schema) ?? object);
    const { constraints, malformed } = readConstraints(
      place.hasBooleanBounds ? withNumericBounds(keywords) : keywords,
      this.dialect,
    );
    this.constraints = constraints;
    this.faults = malformed.map((keyword) => ({
      kind: 'malformed',
      keyword,
      value: object[keyword],
      reason: `"${keyword}" has a value that ${this.dialect} does not allow`,
    }));
    for (const keyword of referenceKeywords) this.resolve(keyword, object);
  }

  child(schema: Schema): SchemaNode {
    return this.place.nodeOf(schema);
  }

  get hasDynamicAnchors(): boolean {
    return this.place.anchors.size > 0;
  }

  /** The schemas that always apply to the same value: reference targets and `allOf`. */
  get conjuncts(): Schema[] {
    return [...this.targets, ...(this.constraints.allOf ?? [])];
  }

  /** The schemas of an array's first items, and that of all later ones. */
  get items(): { prefix: Schema[]; rest: Schema | undefined } {
    const { items, prefixItems = [], additionalItems } = this.constraints;
    return Array.isArray(items)
      ? { prefix: items, rest: additionalItems }
      : { prefix: prefixItems, rest: items };
  }

  /** For each property, the names or the schema that its presence demands. */
  get dependencies(): [string, Schema | string[]][] {
    const { dependencies, dependentRequired, dependentSchemas } = this.constraints;
    if (!dependencies && !dependentRequired && !dependentSchemas) return [];
    return [dependencies, dependentRequired, dependentSchemas].flatMap((map = {}) =>
      Object.entries<Schema | string[]>(map),
    );
  }

  /** A schema that comes back to itself at the same value has no meaning: validation never ends. */
  refuseLoops(): void {
    if (this.loopCheck === 'passed') return;
    if (this.loopCheck === 'running')
      throw new Doubt('the schema refers to itself in an endless loop');
    const { anyOf = [], oneOf = [], not, if: test, then, else: otherwise } = this.constraints;
    const conditional = test === undefined ? [] : [test, then, otherwise];
    const dependent = this.dependencies.map(([, demand]) => demand);
    this.loopCheck = 'running';
    try {
      for (const schema of [
        ...this.conjuncts,
        ...anyOf,
        ...oneOf,
        not,
        ...conditional,
        ...dependent,
      ]) {
        if (schema !== undefined && !isArray(schema))
          this.place.budget.deeper(() => this.child(schema).refuseLoops());
      }
    } finally {
      this.loopCheck = 'pending';
    }
    this.loopCheck = 'passed';
  }

  private resolve(keyword: (typeof referenceKeywords)[number], from: JsonObject): void {
    const value = this.constraints[keyword];
    if (value === undefined) return;
    const { resolver } = this.place;
    const target = resolver.resolve(value, from)?.schema;
    if (target === undefined) {
      const isLocal = resolver.resolve(value.replace(/#.*/s, ''), from) !== undefined;
      const fault = isLocal ? 'points to nothing' : 'is remote, and is never fetched';
      this.faults.push({
        kind: isLocal ? 'dangling' : 'remote',
        keyword,
        value: URL.parse(value, resolver.resourceOf(from).address)?.href ?? value,
        reason: `the reference ${quote(value)} ${fault}`,
      });
      return;
    }
    const anchor = keyword === '$ref' ? undefined : dynamicAnchorOf(target, value);
    const outermost = anchor === undefined ? undefined : this.place.anchors.get(anchor);
    this.targets.push(outermost?.schema ?? target);
  }
}

/** A dynamic reference looks further only if its first target carries the anchor that it names. */
function dynamicAnchorOf(target: Schema, reference: string): string | undefined {
  if (typeof target === 'boolean') return undefined;
  const name = reference.split('#')[1];
  const carried = name === '' ? target.$recursiveAnchor === true : target.$dynamicAnchor === name;
  return carried ? name : undefined;
}
