import { isExactNumber } from './exact-number';
import type { JsonObject } from './json';

/** What a parsed value holds. */
export interface Census {
  /** Of all its objects together. */
  keys: number;
  /** At any depth, with the value itself. */
  values: number;
  hasExactNumber: boolean;
}

/**
 * Nothing if the value nests past `depth` levels. Several checks share this one walk, since in a short
 * run a walk costs more to warm up than to repeat.
 */
export function censusOf(value: unknown, depth = Infinity): Census | undefined {
  const census = { keys: 0, values: 0, hasExactNumber: false };
  return count(value, depth, census) ? census : undefined;
}

function count(value: unknown, room: number, census: Census): boolean {
  census.values++;
  if (typeof value !== 'object' || value === null) return true;
  if (isExactNumber(value)) return (census.hasExactNumber = true);
  if (room === 0) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (!count(item, room - 1, census)) return false;
    return true;
  }
  for (const key in value) {
    census.keys++;
    if (!count((value as JsonObject)[key], room - 1, census)) return false;
  }
  return true;
}
