import { Doubt } from '../budget';
import { cached } from '../cached';
import type { Schema } from '../document/constraints';
import type { SchemaNode } from '../document/node';
import type { Languages } from '../text/languages';
import type { Applicability, Applied } from './applicability';
import type { Term, Terms } from './terms';

/** What is needed here of the translator that calls. */
interface Translator {
  readonly terms: Terms;
  readonly languages: Languages;
  readonly applicability: Applicability;
  child(node: SchemaNode, schema?: Schema): Term;
}

/** For each thing that some schemas cover, the conditions of which one must hold for that. */
export class Covers<Covered> extends Map<Covered, Term[]> {
  add(covered: Covered, condition: Term): void {
    cached(this, covered, () => []).push(condition);
  }
}

/** Each member is covered by its name, or by a pattern, or else is in `unevaluatedProperties`. */
export function unevaluatedPropertiesTerm(translator: Translator, owner: SchemaNode): Term {
  const { terms, languages } = translator;
  const names = new Covers<string>();
  const patterns = new Covers<string>();
  const everything: Term[] = [];
  for (const { node, condition } of evaluators(translator, owner)) {
    const {
      properties = {},
      patternProperties = {},
      additionalProperties,
      unevaluatedProperties,
    } = node.constraints;
    for (const name of Object.keys(properties)) names.add(name, condition);
    for (const source of Object.keys(patternProperties)) patterns.add(source, condition);
    if (
      additionalProperties !== undefined ||
      (unevaluatedProperties !== undefined && node !== owner)
    ) {
      everything.push(condition);
    }
  }

  const otherwise = translator.child(owner, owner.constraints.unevaluatedProperties);
  const named = Array.from(names, ([name, conditions]) => {
    const byPattern = [...patterns].flatMap(([source, more]) =>
      languages.matches(source, name) ? more : [],
    );
    return terms.or([terms.memberIfPresent(name, otherwise), ...conditions, ...byPattern]);
  });
  const unnamed = forSomeCovers(
    terms,
    Array.from(patterns, ([source, conditions]) => [terms.pattern(source), conditions]),
    terms.among([...names.keys()]),
    (covered) => terms.everyMember(terms.not(covered), otherwise),
  );
  return terms.or([terms.and([...named, unnamed]), ...everything]);
}

/** Each item is covered by its index, or by a `contains`, or else is in `unevaluatedItems`. */
export function unevaluatedItemsTerm(translator: Translator, owner: SchemaNode): Term {
  const { terms } = translator;
  const prefixes = new Covers<number>();
  const contained = new Covers<Term>();
  const everything: Term[] = [];
  for (const { node, condition } of evaluators(translator, owner)) {
    const { contains, unevaluatedItems } = node.constraints;
    const { prefix, rest } = node.items;
    prefixes.add(prefix.length, condition);
    if (contains !== undefined && node.dialect === '2020-12')
      contained.add(translator.child(node, contains), condition);
    if (rest !== undefined || (unevaluatedItems !== undefined && node !== owner))
      everything.push(condition);
  }

  const otherwise = translator.child(owner, owner.constraints.unevaluatedItems);
  const afterPrefix = (covered: Term): Term =>
    terms.or(
      Array.from(prefixes, ([length, conditions]) =>
        terms.and([terms.or(conditions), terms.everyItem(length, covered)]),
      ),
    );
  return terms.or([forSomeCovers(terms, [...contained], otherwise, afterPrefix), ...everything]);
}

function evaluators(translator: Translator, owner: SchemaNode): Applied[] {
  const applied = translator.applicability.of(owner);
  // Nobody knows what a schema that is not there would have evaluated.
  const [fault] = applied.flatMap(({ node }) => node.faults);
  if (fault) throw new Doubt(fault.reason);
  return applied;
}

/** `rule` holds of the base together with some of the covers, the conditions of which are met. */
function forSomeCovers(
  terms: Terms,
  covers: [Term, Term[]][],
  base: Term,
  rule: (covered: Term) => Term,
): Term {
  const [first, ...others] = covers;
  if (!first) return rule(base);
  const condition = terms.or(first[1]);
  const withFirst = forSomeCovers(terms, others, terms.or([base, first[0]]), rule);
  if (condition === terms.always) return withFirst;
  return terms.or([terms.and([condition, withFirst]), forSomeCovers(terms, others, base, rule)]);
}
