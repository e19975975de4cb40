// The "declared" reading: callers send only the properties that a schema names, unless it is open.
// Wherever that is unclear, more values count as declared, so that no break is overlooked.

import { isContainer } from '@mcpward/model/internal';
import { cached } from '../cached';
import type { Schema } from '../document/constraints';
import { keywordRole } from '../document/keywords';
import type { SchemaNode } from '../document/node';
import { isArray, memberOf } from '../json';
import { idsOf } from '../logic';
import type { Applied } from './applicability';
import type { Term } from './terms';
import type { Translator } from './translator';
import { Covers } from './unevaluated';

/** A schema for a member or an item. It is certain if it applies whatever the enclosing value is. */
interface Part extends Applied {
  certain: boolean;
}

/** The values in which every object, at any depth, has only the members that the nodes declare. */
export function declaredTerm(translator: Translator, nodes: SchemaNode[], isRoot = false): Term {
  const { terms } = translator;
  const distinct = [...new Set(nodes)];
  return terms.define(`declared ${translator.name} ${String(isRoot)} ${idsOf(distinct)}`, () => {
    const applied = distinct.flatMap((node) => translator.applicability.of(node));
    if (!isRoot && !applied.some(({ node }) => describesParts(node))) return terms.always;
    return terms.and([
      namesAreDeclared(translator, applied, isRoot),
      ...membersAreDeclared(translator, applied),
      ...itemsAreDeclared(translator, applied),
    ]);
  });
}

/** Without this, a value is free-form. */
function describesParts({ constraints }: SchemaNode): boolean {
  return Object.keys(constraints).some((keyword) => keywordRole(keyword).startsWith('schema'));
}

function namesAreDeclared({ terms }: Translator, applied: Applied[], isRoot: boolean): Term {
  const names = new Covers<string>();
  for (const { node, condition } of applied) {
    for (const name of namesIn(node)) names.add(name, condition);
  }
  const whenSome = (test: (node: SchemaNode) => boolean): Term =>
    terms.or(applied.filter(({ node }) => test(node)).map(({ condition }) => condition));

  const saysOpen = whenSome(
    (node) => isOpen(node) || (node.constraints.minProperties ?? 0) > names.size,
  );
  const isFreeForm = isRoot
    ? terms.never
    : terms.not(whenSome((node) => propertiesOf(node).length > 0));
  const isClosed = terms.and([
    terms.everyMember(terms.not(terms.among([...names.keys()])), terms.never),
    ...Array.from(names, ([name, conditions]) =>
      terms.implies(terms.member(name), terms.or(conditions)),
    ),
  ]);
  return terms.or([isClosed, saysOpen, isFreeForm]);
}

function namesIn(node: SchemaNode): string[] {
  const dependent = node.dependencies.flatMap(([name, demand]) =>
    isArray(demand) ? [name, ...demand] : name,
  );
  return [
    ...propertiesOf(node).map(([name]) => name),
    ...(node.constraints.required ?? []),
    ...dependent,
  ];
}

function propertiesOf(node: SchemaNode): [string, Schema][] {
  return Object.entries(node.constraints.properties ?? {});
}

function isOpen(node: SchemaNode): boolean {
  const { enum: values = [], const: only } = node.constraints;
  // An object that is spelled out declares itself, and an unreadable keyword may declare anything.
  return (
    otherMemberSchemas(node).length > 0 ||
    [only, ...values].some(isContainer) ||
    node.faults.length > 0
  );
}

/** The schemas that a node has for members that it does not name. */
function otherMemberSchemas({ constraints }: SchemaNode): Schema[] {
  const { patternProperties = {}, additionalProperties, unevaluatedProperties } = constraints;
  const schemas = [
    ...Object.values(patternProperties),
    additionalProperties,
    unevaluatedProperties,
  ];
  return schemas.filter((schema) => schema !== undefined && schema !== false);
}

function membersAreDeclared(translator: Translator, applied: Applied[]): Term[] {
  const { terms } = translator;
  const named = new Map<string, Part[]>();
  for (const owner of applied) {
    for (const [name, schema] of propertiesOf(owner.node))
      cached(named, name, () => []).push(...partsOf(translator, owner, schema));
  }
  const open = applied.filter(({ node }) => otherMemberSchemas(node).length > 0);
  const others = (owners: Applied[]): Part[] =>
    owners
      .flatMap((owner) =>
        otherMemberSchemas(owner.node).flatMap((schema) => partsOf(translator, owner, schema)),
      )
      .map((part) => ({ ...part, certain: false }));
  const otherNames = terms.not(terms.among([...named.keys()]));

  return [
    ...Array.from(named, ([name, parts]) => {
      const alsoApplying = others(open.filter(({ node }) => reaches(node, name))).map((part) => ({
        ...part,
        condition: terms.never,
      }));
      return partIsDeclared(translator, [...parts, ...alsoApplying], (value) =>
        terms.memberIfPresent(name, value),
      );
    }),
    partIsDeclared(translator, others(open), (value) => terms.everyMember(otherNames, value)),
  ];
}

/** Whether a node's schemas for other members may apply to the member of this name. */
function reaches({ constraints }: SchemaNode, name: string): boolean {
  return (
    constraints.patternProperties !== undefined ||
    memberOf(constraints.properties, name) === undefined
  );
}

function itemsAreDeclared(translator: Translator, applied: Applied[]): Term[] {
  const { terms } = translator;
  const length = applied.reduce((most, { node }) => Math.max(most, node.items.prefix.length), 0);
  return Array.from({ length: length + 1 }, (_, index) => {
    const parts = applied.flatMap((owner) => {
      const { prefix, rest } = owner.node.items;
      const { contains, unevaluatedItems } = owner.node.constraints;
      const loosely = { node: owner.node, condition: terms.never, branches: owner.branches };
      return [
        ...partsOf(translator, owner, prefix[index] ?? rest),
        ...partsOf(translator, loosely, contains),
        ...partsOf(translator, loosely, unevaluatedItems),
      ];
    });
    return partIsDeclared(translator, parts, (value) =>
      index < length ? terms.itemIfPresent(index, value) : terms.everyItem(index, value),
    );
  });
}

function partsOf(
  { terms }: Translator,
  { node, condition, branches }: Applied,
  schema?: Schema,
): Part[] {
  if (schema === undefined) return [];
  return [{ node: node.child(schema), condition, branches, certain: condition === terms.always }];
}

/**
 * A member or item holds only what its schemas declare. Which of them apply may depend on the
 * enclosing value, so each that does vouches for it, alone or with all that can apply beside it.
 */
function partIsDeclared(translator: Translator, parts: Part[], at: (value: Term) => Term): Term {
  const { terms } = translator;
  const declaredBy = (some: Part[]): Term =>
    declaredTerm(
      translator,
      some.map(({ node }) => node),
    );
  if (parts.every((part) => declaredBy([part]) === terms.always)) return terms.always;

  const certain = parts.filter((part) => part.certain);
  const vouched = parts.map((part) => {
    terms.budget.spend(parts.length >> 2);
    const beside = parts.filter((other) => canMeet(part, other));
    return terms.and([
      part.condition,
      at(terms.or([declaredBy([...certain, part]), declaredBy(beside)])),
    ]);
  });
  const noneApplies = terms.not(terms.or(parts.map(({ condition }) => condition)));
  return terms.or([...vouched, noneApplies]);
}

/** Two schemas do not meet if they lie in different branches of one union. */
function canMeet(a: Applied, b: Applied): boolean {
  for (const [union, branch] of a.branches) {
    if ((b.branches.get(union) ?? branch) !== branch) return false;
  }
  return true;
}
