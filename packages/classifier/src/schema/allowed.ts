// Puts into words which types and values a place has gained or lost.

import { listOf, stringifyJson } from '@mcpward/model';
import { parseJson } from '@mcpward/model/internal';
import { both, onlyIn, otherThan, unionOf, type Pair, type Version } from '../difference';
import { either, shorten } from '../phrases';
import type { Aligned } from './align';
import { isText } from './keywords';
import type { Outline } from './outline';
import { jsonTypes, ofType, typeOf, valuesOf, type Place, type Variant } from './place';
import { markOf } from './variants';

/** What a place allows: some values by name, as JSON, and some whole types. */
interface Allowed {
  values: string[];
  types: string[];
}

/** The keywords that a variant's description has spoken for already. */
const structural = /^(?:\$|(?:type|nullable|properties|definitions|a(?:ny|ll)Of|oneOf)$)/;

export function allowedClauses({ places, rest }: Aligned, outlines: Pair<Outline>): string[] {
  // A variant of a type that the other version lacks, or one that lists its values, needs no name.
  const variants = both(rest, (place, version) => {
    const { types } = allowedIn(places[otherThan(version)]);
    return place
      .filter(
        (variant) => !valuesOf([variant]) && variant.types.some((type) => types.includes(type)),
      )
      .map((variant) => describeVariant(variant, outlines[version]));
  });
  const { clauses = [], forms = { before: [], after: [] } } = valueEdits(places);
  const all = both(forms, (own, version) => [...new Set([...own, ...variants[version]])]);
  return [...gainsAndLosses(all), ...clauses];
}

/** `forms` are the values and types that only one version allows. */
function valueEdits(places: Pair<Place>): { clauses?: string[]; forms?: Pair<string[]> } {
  const allowed = both(places, allowedIn);
  const { before, after } = allowed;
  const allTypes = both(places, (place) =>
    jsonTypes.filter((type) => ofType(place, type).length > 0),
  );
  if (isFree(before) && isListed(after)) return { clauses: [`must now be ${some(after.values)}`] };
  if (isListed(before) && isFree(after)) {
    return { clauses: [`is no longer limited to ${some(before.values)}`, ...retyped(allTypes)] };
  }
  const types = onlyIn(both(allowed, (own) => own.types));
  const isSwap = types.before.length > 0 && types.after.length > 0;
  const isAny = [allTypes.before, allTypes.after].some(({ length }) => length === jsonTypes.length);
  if (isFree(before) && isFree(after) && (isSwap || isAny || unionOf(types).join() === 'number')) {
    return { clauses: retyped(allTypes) };
  }

  const values = onlyIn(both(allowed, (own) => own.values));
  // A value that the other version does not list may still be allowed there by its type.
  const isCovered = (json: string, version: Version): boolean =>
    allowed[otherThan(version)].types.includes(typeOfJson(json));
  const covered = both(values, (own, version) => own.filter((json) => isCovered(json, version)));
  return {
    forms: both(values, (own, version) => [
      ...own.filter((json) => !isCovered(json, version)).map(shorten),
      ...namesOf(types[version]).map((type) => describeType(type, allowed[otherThan(version)])),
    ]),
    clauses: [
      ...(covered.before.length > 0 ? [`no longer lists ${some(covered.before)}`] : []),
      ...(covered.after.length > 0 ? [`now lists ${some(covered.after)}`] : []),
    ],
  };
}

function allowedIn(place: Place): Allowed {
  const lists = place.map((variant) => ({ variant, values: valuesOf([variant]) }));
  const free = new Set(lists.flatMap(({ variant, values }) => (values ? [] : variant.types)));
  const values = lists.flatMap((list) => [...(list.values ?? [])]);
  return {
    values: [...new Set(free.has('null') ? [...values, 'null'] : values)],
    types: jsonTypes.filter((type) => type !== 'null' && free.has(type)),
  };
}

function isFree({ values, types }: Allowed): boolean {
  return types.length > 0 && values.every((json) => json === 'null');
}

function isListed({ values, types }: Allowed): boolean {
  return types.length === 0 && values.some((json) => json !== 'null');
}

function retyped(types: Pair<string[]>): string[] {
  const { before, after } = both(types, (own) =>
    own.length === jsonTypes.length ? 'any' : either(namesOf(own)),
  );
  return before === after ? [] : [`type changed from ${before} to ${after}`];
}

function gainsAndLosses({ before, after }: Pair<string[]>): string[] {
  return [
    ...(before.length > 0 ? [`may no longer be ${either(before)}`] : []),
    ...(after.length > 0 ? [`may now be ${either(after)}`] : []),
  ];
}

function describeVariant(variant: Variant, outline: Outline): string {
  const mark = markOf(variant, outline);
  if (mark) return `an object with ${mark}`;
  const [type = 'value', ...others] = namesOf(variant.types);
  const noun = others.length > 0 ? 'value' : type;
  const limits = limitsOf(variant);
  return limits.length > 0 ? `${withArticle(noun)} with ${listOf(limits, 3)}` : `any ${noun}`;
}

/** Such as `format "uri"`. */
function limitsOf({ nodes }: Variant): string[] {
  return nodes
    .flatMap(({ keywords }) => Object.entries(keywords))
    .filter(([keyword, value]) => value !== true || keyword === 'uniqueItems')
    .filter(([keyword]) => !isText(keyword) && !structural.test(keyword))
    .map(([keyword, value]) => `${keyword} ${shorten(stringifyJson(value))}`);
}

function some(values: string[]): string {
  return either(values.map(shorten));
}

/** Numbers include the integers. */
function namesOf(types: string[]): string[] {
  return types.filter((type) => type !== 'integer' || !types.includes('number'));
}

function describeType(type: string, beside: Allowed): string {
  if (beside.values.some((json) => typeOfJson(json) === type)) return `an unlisted ${type}`;
  return withArticle(type);
}

function withArticle(type: string): string {
  return `${/^[aio]/.test(type) ? 'an' : 'a'} ${type}`;
}

function typeOfJson(json: string): string {
  return typeOf(parseJson(json));
}
