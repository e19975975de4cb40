import { isObject, type JsonObject } from '@mcpward/model';
import { typeOf } from '../json';

/** A field of a record this wide is not worth pinning, and far more likely an entry of a map. */
const mostFields = 64;

/** Whether a key is spelled like an id, date, path, address or title, rather than like a field. */
export function isSpelledAsData(key: string): boolean {
  const isName = /^[$@]?[\p{L}_][\p{L}\d_-]{0,47}$/u.test(key);
  const digits = key.replace(/\D/g, '').length;
  return !isName || digits > 3 || /[-_]\d+$|\d\D+\d+\D+\d/.test(key);
}

/**
 * Whether the objects seen at one place are maps, whose keys are data. Keys alone cannot settle
 * that, so this goes by several signs, and only if all values are of one type.
 */
export function looksLikeMap(
  objects: readonly JsonObject[],
  { inputs, isListItem }: { inputs: ReadonlySet<string>; isListItem: boolean },
): boolean {
  const entries = objects.flatMap((object) => Object.entries(object));
  const keys = [...new Set(entries.map(([key]) => key))];
  const types = new Set(
    entries.map(([, value]) => typeOf(value)).filter((type) => type !== 'null'),
  );
  if (keys.length === 0 || types.size > 1) return false;

  // Repeated samples of one result say nothing about which keys recur.
  const keyLists = new Set(objects.map((object) => Object.keys(object).sort().join('\n')));
  const appearances = [...keyLists].filter(Boolean).map((list) => list.split('\n'));
  const noKeyRecurs = appearances.length > 2 && appearances.flat().length === keys.length;
  const valuesRepeatTheirKey = entries.every(
    ([key, value]) => isObject(value) && Object.values(value).includes(key),
  );
  const layouts = new Set(
    entries.map(([, value]) => isObject(value) && Object.keys(value).sort().join()),
  );
  const likeRecords = keys.length > 2 && types.has('object') && layouts.size === 1;
  // Such as variables or currencies. In the items of a list, they are more likely SQL columns.
  const inCapitals = keys.filter((key) => /^[A-Z][A-Z\d_]+$/.test(key)).length;
  const likeCodes = !isListItem && inCapitals > 2 && inCapitals * 2 > keys.length;
  return (
    likeCodes ||
    keys.filter(isSpelledAsData).length * 3 >= keys.length ||
    keys.length > mostFields ||
    keys.every((key) => inputs.has(key)) ||
    noKeyRecurs ||
    valuesRepeatTheirKey ||
    likeRecords
  );
}
