import type { ErrorObject } from 'ajv';
import { isArray, keyOf, quote } from '../json';
import { unrounded } from './rounded';

export interface Problem {
  /** A JSON Pointer to the part that is wrong. */
  pointer: string;
  message: string;
}

const mostValuesShown = 8;

/** One of ajv's errors, with the name or the values that its message leaves out. */
export function toProblem({
  instancePath,
  message = 'is not valid',
  params,
}: ErrorObject): Problem {
  const details: Record<string, unknown> = params;
  const name = details.additionalProperty ?? details.unevaluatedProperty;
  const values = 'allowedValue' in details ? [details.allowedValue] : details.allowedValues;
  if (typeof name === 'string')
    return { pointer: instancePath, message: `must not have the property ${quote(name)}` };
  if (!isArray(values)) return { pointer: instancePath, message };
  const shown = unrounded(values)
    .slice(0, mostValuesShown)
    .map((value) => keyOf(value));
  if (values.length > mostValuesShown) shown.push('…');
  return {
    pointer: instancePath,
    message: `must be ${values.length > 1 ? 'one of ' : ''}${shown.join(', ')}`,
  };
}
