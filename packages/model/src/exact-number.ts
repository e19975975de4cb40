import { compareNumber, isLosslessNumber, LosslessNumber, splitNumber } from 'lossless-json';

/**
 * A JSON number that a double would change, such as 1234567890123456789 or 1e400. Every other number
 * is a plain one, and stands for the decimal that it prints as. So a value has one form: an exact
 * number never equals a plain one, and two are equal when their `String` is.
 */
class ExactNumber extends LosslessNumber {
  /** The nearest double, so that code which knows only those sees what `JSON.parse` would give it. */
  override valueOf(): number {
    return Number(this.value);
  }

  toJSON(): number {
    return this.valueOf();
  }
}

export type { ExactNumber };
export type JsonNumber = number | ExactNumber;

/** Goes by `Symbol.for('lossless-json.LosslessNumber')`, which no JSON text can forge. */
export function isExactNumber(value: unknown): value is ExactNumber {
  return isLosslessNumber(value);
}

export function isNumber(value: unknown): value is JsonNumber {
  return typeof value === 'number' || isExactNumber(value);
}

export function isInteger(value: unknown): boolean {
  if (!isExactNumber(value)) return Number.isInteger(value);
  const { digits, exponent } = splitNumber(value.value);
  return digits.length <= exponent + 1;
}

/** The value of a decimal literal. */
export function parseNumber(literal: string): JsonNumber {
  const nearest = Number(literal);
  const printed = String(nearest);
  if (printed === literal) return nearest;
  const isHeld = Number.isFinite(nearest) && compareNumber(literal, printed) === 0;
  return isHeld ? nearest : new ExactNumber(spell(literal));
}

/** The nearest finite double. */
export function nearestFinite(number: JsonNumber): number {
  return Math.max(-Number.MAX_VALUE, Math.min(number.valueOf(), Number.MAX_VALUE));
}

/** Negative, zero or positive, as `a` is below, at or above `b`. Both must be finite. */
export function compareNumbers(a: JsonNumber, b: JsonNumber): number {
  return compareNumber(String(a), String(b));
}

const mostPadding = 20;

/** One spelling for each value. It avoids an exponent, with which many servers read an integer as a float. */
function spell(literal: string): string {
  const { sign, digits, exponent } = splitNumber(literal);
  // An exponent this long was itself rounded.
  if (Math.abs(exponent) > 1e15) return literal;
  const point = exponent + 1;
  const withPoint = (at: number): string =>
    at < digits.length ? `${digits.slice(0, at)}.${digits.slice(at)}` : digits.padEnd(at, '0');
  if (point < -mostPadding || point > digits.length + mostPadding) {
    return `${sign}${withPoint(1)}e${exponent > 0 ? '+' : ''}${exponent}`;
  }
  return point > 0 ? `${sign}${withPoint(point)}` : `${sign}0.${'0'.repeat(-point)}${digits}`;
}
