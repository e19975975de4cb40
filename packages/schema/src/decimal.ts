// Exact arithmetic on numbers as they are written: 0.3 is a multiple of 0.1, though not in binary.

import { parseNumber, type JsonNumber } from '@mcpward/model/internal';
import { Doubt } from './budget';

/** Room for every double, and a limit to what `1e999999999` can cost. */
const mostDigits = 1_000;

function parse(value: JsonNumber): { digits: bigint; places: number } {
  if (typeof value === 'number' && Number.isSafeInteger(value))
    return { digits: BigInt(value), places: 0 };
  const [mantissa = '', exponent = '0'] = String(value).split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  if (mantissa.length + Math.abs(Number(exponent)) > mostDigits)
    throw new Doubt(`the answer depends on a number with over ${mostDigits} digits`);
  return { digits: BigInt(whole + fraction), places: fraction.length - Number(exponent) };
}

export function decimalPlaces(value: JsonNumber): number {
  return Math.max(0, parse(value).places);
}

/** The number as a count of units of 10^-places. It must have no more places than that. */
export function toUnits(value: JsonNumber, places: number): bigint {
  const decimal = parse(value);
  return decimal.digits * 10n ** BigInt(places - decimal.places);
}

/** The reverse of `toUnits`: a plain number, if JavaScript has one that is written that way. */
export function fromUnits(units: bigint, places: number): JsonNumber {
  return parseNumber(`${String(units)}e-${places}`);
}

/** Not `valueOf`, which throws for a caller's own `LosslessNumber`. */
export function nearestDouble(value: JsonNumber): number {
  return typeof value === 'number' ? value : Number(value.value);
}

export function isAbove(value: JsonNumber, limit: JsonNumber, orEqual: boolean): boolean {
  const [a, b] = [nearestDouble(value), nearestDouble(limit)];
  // Rounding keeps the order, so only numbers that round alike need their digits compared.
  if (a !== b) return a > b;
  if (value === limit) return orEqual;
  if (value === Infinity || limit === -Infinity) return true;
  if (value === -Infinity || limit === Infinity) return false;
  const places = Math.max(decimalPlaces(value), decimalPlaces(limit));
  return toUnits(value, places) + (orEqual ? 1n : 0n) > toUnits(limit, places);
}

export function isMultiple(value: JsonNumber, divisor: JsonNumber): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(divisor))
    return Number(value) % Number(divisor) === 0;
  if (typeof value === 'number' && !Number.isFinite(value)) return false;
  const places = Math.max(decimalPlaces(value), decimalPlaces(divisor));
  return toUnits(value, places) % toUnits(divisor, places) === 0n;
}

export function leastCommonMultiple(a: bigint, b: bigint): bigint {
  let [divisor, rest] = [a, b];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return (a / divisor) * b;
}
