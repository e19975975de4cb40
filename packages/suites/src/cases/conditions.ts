import { isNumber, isObject } from '@mcpward/model';
import { compareNumbers, sameJson } from '@mcpward/model/exact-json';
import type { Conditions } from './suite';

type ValueCondition = Exclude<keyof Conditions, 'exists' | 'count'>;

interface Condition {
  /** Completes "The value must …". */
  wording: string;
  holds: (value: unknown, operand: unknown) => boolean;
}

const comparison = (wording: string, allows: (order: number) => boolean): Condition => ({
  wording,
  holds: (value, bound) =>
    isNumber(value) && isNumber(bound) && allows(compareNumbers(value, bound)),
});

/** The conditions on one value. None holds for a value of a type that it makes no sense for. */
export const valueConditions: Record<ValueCondition, Condition> = {
  equals: { wording: 'equal', holds: sameJson },
  contains: { wording: 'contain', holds: (value, part) => contains(value, part) === true },
  not_contains: { wording: 'not contain', holds: (value, part) => contains(value, part) === false },
  matches: {
    wording: 'match',
    holds: (value, pattern) => typeof value === 'string' && new RegExp(String(pattern)).test(value),
  },
  length: { wording: 'have length', holds: (value, length) => lengthOf(value) === length },
  greater_than: comparison('be greater than', (order) => order > 0),
  at_least: comparison('be at least', (order) => order >= 0),
  less_than: comparison('be less than', (order) => order < 0),
  at_most: comparison('be at most', (order) => order <= 0),
};

export function isValueCondition(key: string): key is ValueCondition {
  return Object.hasOwn(valueConditions, key);
}

function contains(value: unknown, part: unknown): boolean | undefined {
  if (Array.isArray(value)) return value.some((item) => covers(item, part));
  if (isObject(value)) return isObject(part) ? covers(value, part) : undefined;
  // YAML reads `contains: 404` as a number.
  const isText = typeof part === 'string' || isNumber(part);
  return typeof value === 'string' && isText ? value.includes(String(part)) : undefined;
}

/** Equality, except that an object may have more members than `part` names. */
function covers(value: unknown, part: unknown): boolean {
  if (!isObject(value) || !isObject(part)) return sameJson(value, part);
  return Object.keys(part).every(
    (key) => Object.hasOwn(value, key) && covers(value[key], part[key]),
  );
}

function lengthOf(value: unknown): number | undefined {
  if (typeof value === 'string' || Array.isArray(value)) return Array.from(value).length;
  return isObject(value) ? Object.keys(value).length : undefined;
}
