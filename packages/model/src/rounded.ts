// Version 1 of each stored format held the nearest double for a number, and `null` past their range.
import { isExactNumber } from './exact-number';
import { groupBy } from './group-by';
import { asObject, isContainer, isObject, roundNumbers } from './json';
import { hasExactNumber, stableJson } from './json-text';

/** Whether a value could be what rounding left of another. */
export function mayBeRounded(value: unknown): boolean {
  const hasDouble = (part: unknown): boolean =>
    isContainer(part)
      ? Object.values(part).some(hasDouble)
      : typeof part === 'number' || part === null;
  return hasDouble(value) && !hasExactNumber(value);
}

/** `stableJson` of a value as it was stored with rounded numbers. */
export function roundedJson(value: unknown): string {
  return stableJson(roundNumbers(value));
}

/** A rounded value with the digits of its exact counterpart, wherever those round to what it has. */
export function withDigitsOf<Value>(rounded: Value, exact: unknown): Value {
  return (hasExactNumber(exact) ? borrowDigits(rounded, exact) : rounded) as Value;
}

function borrowDigits(rounded: unknown, exact: unknown): unknown {
  if (isExactNumber(exact)) return stableJson(rounded) === roundedJson(exact) ? exact : rounded;
  if (isObject(rounded) && isObject(exact)) {
    return Object.fromEntries(
      Object.entries(rounded).map(([key, child]) => [key, withDigitsOf(child, exact[key])]),
    );
  }
  if (!Array.isArray(rounded) || !Array.isArray(exact)) return rounded;
  // A list of tools or an `enum` may come in another order.
  const waiting = groupBy(exact.toReversed(), identityOf);
  return rounded.map((item: unknown, index) => {
    const partners = waiting.get(identityOf(item));
    return withDigitsOf(item, partners ? partners.pop() : exact[index]);
  });
}

function identityOf(item: unknown): string {
  const { uri, uriTemplate, name } = asObject(item);
  return roundedJson(uri ?? uriTemplate ?? name ?? item);
}
