import { hasExactNumber, isContainer, isExactNumber, mapMembers } from '@mcpward/model/internal';
import { nearestDouble } from '../decimal';
import { isArray } from '../json';

const originals = new WeakMap<unknown[], unknown[]>();

/** A copy for ajv, which knows only doubles. */
export function rounded(value: unknown): unknown {
  if (!isContainer(value)) return isExactNumber(value) ? nearestDouble(value) : value;
  const copy = mapMembers(value, rounded);
  if (isArray(copy) && isArray(value) && hasExactNumber(value)) originals.set(copy, value);
  return copy;
}

/** A list as it was before rounding, which can make two of its items equal. */
export function unrounded(list: unknown[]): unknown[] {
  return originals.get(list) ?? list;
}
