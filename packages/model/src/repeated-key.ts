import { censusOf } from './census';
import { limits } from './limits';
import { endOfString } from './native-json';

export interface RepeatedKey {
  key: string;
  /** The keys and indexes that lead to its object. */
  path: (string | number)[];
}

/** An object's keys so far and the latest of them, or an array's latest index. */
type Level = { keys: Set<string>; at: string } | { keys?: undefined; at: number };

/** The first key that valid JSON has twice in one object, however each is spelt. */
export function findRepeatedKey(json: string): RepeatedKey | undefined {
  const levels: Level[] = [];
  let level: Level | undefined;
  let opensMember = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      const end = endOfString(json, at);
      if (opensMember && level?.keys) {
        const spelt = json.slice(at + 1, end);
        const key = spelt.includes('\\') ? String(JSON.parse(`"${spelt}"`)) : spelt;
        if (level.keys.has(key)) return { key, path: levels.slice(0, -1).map((each) => each.at) };
        level.keys.add(key);
        level.at = key;
      }
      opensMember = false;
      at = end;
    } else if (character === '{' || character === '[') {
      level = character === '{' ? { keys: new Set(), at: '' } : { at: 0 };
      levels.push(level);
      opensMember = true;
    } else if (character === '}' || character === ']') {
      levels.pop();
      level = levels.at(-1);
    } else if (character === ',') {
      if (level && !level.keys) level.at++;
      opensMember = true;
    }
  }
  return undefined;
}

/** A quick proof that parsing lost no key. It fails for some sound texts, and past `depth` levels. */
export function hasEveryKey(
  json: string,
  parsed: unknown,
  depth: number = limits.jsonDepth,
): boolean {
  const keyEnd = /"\s*:/g;
  let keys = 0;
  while (keyEnd.test(json)) keys++;
  return keys === censusOf(parsed, depth)?.keys;
}
