import { isLosslessNumber, LosslessNumber, splitNumber } from 'lossless-json';

/** A plain number stands for the decimal that it prints as. Any other decimal is a `LosslessNumber`. */
export type JsonNumber = number | LosslessNumber;

export function isExactNumber(value: unknown): value is LosslessNumber {
  return isLosslessNumber(value);
}

export function isNumber(value: unknown): value is JsonNumber {
  return typeof value === 'number' || isExactNumber(value);
}

export function nearestDouble(value: JsonNumber): number {
  return typeof value === 'number' ? value : Number(value.value);
}

const mostPadding = 20;

/** One spelling for each value, with no exponent unless it saves many zeros. */
export function spell(value: LosslessNumber): string {
  const { sign, digits, exponent } = splitNumber(value.value);
  const point = exponent + 1;
  if (!Number.isSafeInteger(exponent)) return value.value;
  if (point < -mostPadding || point > digits.length + mostPadding) {
    return `${sign}${digits}e${point - digits.length}`;
  }
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = '0'.repeat(Math.max(0, -point)) + digits.slice(Math.max(0, point));
  return sign + whole + (fraction && `.${fraction}`);
}

/** Code that knows only doubles sees the nearest one. */
export class ExactNumber extends LosslessNumber {
  override valueOf(): number {
    return nearestDouble(this);
  }

  toJSON(): number {
    return nearestDouble(this);
  }
}
