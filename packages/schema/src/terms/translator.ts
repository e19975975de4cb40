import { Doubt } from '../budget';
import type { Schema } from '../document/constraints';
import { keywordRole } from '../document/keywords';
import type { Fault, SchemaNode } from '../document/node';
import { isArray, keyOf } from '../json';
import type { Languages } from '../text/languages';
import { Applicability } from './applicability';
import { formatTerm, scalarTerms } from './scalars';
import type { Term, Terms } from './terms';
import { unevaluatedItemsTerm, unevaluatedPropertiesTerm } from './unevaluated';

export interface Style {
  formats?: boolean | undefined;
  /** Reads `additionalProperties: false` and `unevaluatedProperties: false` as absent. */
  ignoreClosed?: boolean | undefined;
}

/** Turns the nodes of one document into terms. */
export class Translator {
  readonly applicability: Applicability;
  /** For the places where accepting more would make the whole accept less, such as under `not`. */
  private readonly exact: Translator;

  constructor(
    readonly name: string,
    readonly terms: Terms,
    readonly languages: Languages,
    private readonly style: Style,
  ) {
    this.exact = style.ignoreClosed
      ? new Translator(`${name} exact`, terms, languages, { ...style, ignoreClosed: false })
      : this;
    this.applicability = new Applicability(terms, (node) => this.exact.term(node));
  }

  term(node: SchemaNode): Term {
    const { terms } = this;
    if (typeof node.schema === 'boolean') return node.schema ? terms.always : terms.never;
    return terms.define(`${this.name} ${node.id}`, () => {
      node.refuseLoops();
      const { format } = node.constraints;
      return terms.and([
        ...scalarTerms(terms, node.constraints),
        this.style.formats && format !== undefined ? formatTerm(terms, format) : terms.always,
        ...this.objectTerms(node),
        ...this.arrayTerms(node),
        ...this.combinedTerms(node),
        ...node.faults.map((fault) => this.faultTerm(fault, node)),
      ]);
    });
  }

  child(node: SchemaNode, schema: Schema = true): Term {
    if (typeof schema === 'boolean') return schema ? this.terms.always : this.terms.never;
    return this.term(node.child(schema));
  }

  private objectTerms(node: SchemaNode): Term[] {
    const { terms } = this;
    const {
      required = [],
      properties = {},
      patternProperties = {},
      propertyNames,
    } = node.constraints;
    const { additionalProperties, unevaluatedProperties } = node.constraints;
    const found = [
      required.length > 0 ? terms.ifType('object', this.hasAll(required)) : terms.always,
      ...Object.entries(properties).map(([name, schema]) =>
        terms.memberIfPresent(name, this.child(node, schema)),
      ),
      ...Object.entries(patternProperties).map(([source, schema]) =>
        terms.everyMember(terms.pattern(source), this.child(node, schema)),
      ),
      ...node.dependencies.map(([name, demand]) =>
        terms.implies(
          terms.member(name),
          isArray(demand) ? this.hasAll(demand) : this.child(node, demand),
        ),
      ),
    ];
    if (propertyNames !== undefined)
      found.push(terms.everyMember(terms.not(this.child(node, propertyNames)), terms.never));
    if (this.limitsOthers(additionalProperties)) {
      const patterns = Object.keys(patternProperties).map((source) => terms.pattern(source));
      const listed = terms.or([terms.among(Object.keys(properties)), ...patterns]);
      found.push(terms.everyMember(terms.not(listed), this.child(node, additionalProperties)));
    }
    if (this.limitsOthers(unevaluatedProperties)) found.push(unevaluatedPropertiesTerm(this, node));
    return found;
  }

  private arrayTerms(node: SchemaNode): Term[] {
    const { terms } = this;
    const { prefix, rest } = node.items;
    const { contains, minContains = 1, maxContains, unevaluatedItems } = node.constraints;
    const found = [
      ...prefix.map((schema, index) => terms.itemIfPresent(index, this.child(node, schema))),
      terms.everyItem(prefix.length, this.child(node, rest)),
    ];
    if (contains !== undefined) {
      found.push(
        terms.ifType('array', terms.someItems(0, this.child(node, contains), minContains)),
      );
      if (maxContains !== undefined) {
        found.push(
          terms.not(terms.someItems(0, this.exact.child(node, contains), maxContains + 1)),
        );
      }
    }
    if (unevaluatedItems !== undefined) found.push(unevaluatedItemsTerm(this, node));
    return found;
  }

  private combinedTerms(node: SchemaNode): Term[] {
    const { terms, exact } = this;
    const { anyOf, oneOf, not, if: test, then, else: otherwise } = node.constraints;
    const found = node.conjuncts.map((schema) => this.child(node, schema));
    for (const union of [anyOf, oneOf]) {
      if (union) found.push(terms.or(union.map((schema) => this.child(node, schema))));
    }
    if (oneOf)
      found.push(terms.not(terms.overlap(oneOf.map((schema) => exact.child(node, schema)))));
    if (not !== undefined) found.push(terms.not(exact.child(node, not)));
    if (test !== undefined) {
      const condition = exact.child(node, test);
      found.push(terms.implies(condition, this.child(node, then)));
      found.push(terms.or([condition, this.child(node, otherwise)]));
    }
    return found;
  }

  /** A fault that two schemas share cancels out, unless it hides subschemas that others lean on. */
  private faultTerm({ kind, keyword, value, reason }: Fault, node: SchemaNode): Term {
    // Through a dynamic anchor, a remote schema can lead back into this one.
    if (kind === 'remote' && node.hasDynamicAnchors) throw new Doubt(reason);
    if (keywordRole(keyword).startsWith('schema')) throw new Doubt(reason);
    return this.terms.opaque(`${keyword} ${keyOf(value)}`, reason);
  }

  private hasAll(names: string[]): Term {
    return this.terms.and(names.map((name) => this.terms.member(name)));
  }

  private limitsOthers(schema: Schema | undefined): boolean {
    return schema !== undefined && (schema !== false || !this.style.ignoreClosed);
  }
}
