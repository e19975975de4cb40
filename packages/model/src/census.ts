import { isExactNumber } from './exact-number';
import type { JsonObject } from './json';

/** What a parsed value holds. */
export interface Census {
  /** Of all its objects together. */
  keys: number;
  /** At any depth, with the value itself. An empty container takes the room of one that holds a value. */
  values: number;
  hasExactNumber: boolean;
}

/**
 * Nothing if the value nests past `depth` levels. Several checks share this one walk, since in a short
 * run a walk costs more to warm up than to repeat.
 */
export function censusOf(value: unknown, depth = Infinity): Census | undefined {
  const census = { keys: 0, values: 1, hasExactNumber: false };
  return count(value, depth, census) ? census : undefined;
}

// A closure in here would cost an allocation for every value.
function count(value: unknown, room: number, census: Census): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) {
    census.values += Math.max(value.length, 1);
    if (room === 0) return false;
    for (const item of value) if (!count(item, room - 1, census)) return false;
    return true;
  }
  if (isExactNumber(value)) return (census.hasExactNumber = true);
  if (room === 0) return false;
  let keys = 0;
  for (const key in value) {
    const member = (value as JsonObject)[key];
    if (typeof member === 'object' && !count(member, room - 1, census)) return false;
    keys++;
  }
  census.keys += keys;
  census.values += Math.max(keys, 1);
  return true;
}
