import { Doubt, type Budget } from '../budget';
import { cached } from '../cached';
import { isArray, memberOf, quote } from '../json';
import type { Schema } from './constraints';
import { dialectNamed, dialectOf, type Dialect } from './dialect';
import { declaresDraft4 } from './draft-04';
import { SchemaNode, type Reading } from './node';
import { createResolver, type Resolver, type Resource } from './references';
import { isSchema, someSchema } from './subschemas';

/** The dynamic anchors in force: for each name, the outermost one on the way to a node. */
class Scope {
  readonly nodes = new Map<Schema, SchemaNode>();
  private readonly inner = new Map<Resource, Scope>();

  constructor(readonly anchors: Resource['dynamicAnchors'] = new Map()) {}

  enter(resource: Resource): Scope {
    return cached(this.inner, resource, () => {
      const anchors = new Map([...resource.dynamicAnchors, ...this.anchors]);
      return anchors.size === this.anchors.size ? this : new Scope(anchors);
    });
  }
}

/** A root schema, as a graph of nodes whose references are resolved. */
export class SchemaDocument {
  readonly dialect: Dialect;
  readonly resolver: Resolver;
  private readonly hasBooleanBounds: boolean;
  private readonly scope: Scope;
  private nodeCount = 0;

  constructor(
    readonly schema: unknown,
    readonly reading: Reading,
    private readonly budget: Budget,
  ) {
    budget.admit(schema);
    this.dialect = chooseDialect(schema, reading.dialect);
    // Schemas that come from OpenAPI 3.0 have them too, and name no dialect.
    this.hasBooleanBounds = declaresDraft4(schema) || memberOf(schema, '$schema') === undefined;
    this.resolver = createResolver(schema);
    this.scope = new Scope().enter(this.resolver.resourceOf());
  }

  /** The root's node, or that of a schema whose references resolve in the root. */
  node(schema: unknown = this.schema, outer: Scope = this.scope): SchemaNode {
    if (!isSchema(schema)) throw new Doubt('the schema is neither an object nor a boolean');
    const scope =
      typeof schema === 'boolean' ? outer : outer.enter(this.resolver.resourceOf(schema));
    return cached(scope.nodes, schema, () => {
      this.budget.spend(5);
      return new SchemaNode(this.nodeCount++, schema, {
        reading: this.reading,
        resolver: this.resolver,
        budget: this.budget,
        hasBooleanBounds: this.hasBooleanBounds,
        // An embedded resource may declare a dialect of its own.
        dialectAt: (object) => dialectOf(this.resolver.resourceOf(object).schema, this.dialect),
        anchors: scope.anchors,
        nodeOf: (child) => this.node(child, scope),
      });
    });
  }
}

function chooseDialect(schema: unknown, fallback: Dialect | undefined): Dialect {
  const declared = memberOf(schema, '$schema');
  if (typeof declared !== 'string' || /json-schema\.org\/schema#?$/.test(declared)) {
    // A list under `items` has no meaning in 2020-12, so its author meant an older draft.
    return fallback ?? (someSchema(schema, ({ items }) => isArray(items)) ? 'draft-07' : '2020-12');
  }
  const dialect = declaresDraft4(schema) ? 'draft-07' : dialectNamed(declared);
  if (!dialect) throw new Doubt(`the dialect ${quote(declared)} is not supported`);
  return dialect;
}
