// JSON text in and out, with every number exact. The native functions do the work wherever they can.
import { stringify } from 'lossless-json';
import { censusOf } from './census';
import { isExactNumber, parseNumber } from './exact-number';
import { isContainer, isObject, type JsonObject } from './json';
import { endOfString, parseNatively } from './native-json';
import { sortFew } from './sort-few';

/** A double holds any number of up to 15 digits whose exponent has up to two. */
const longNumber = String.raw`(?=-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3}))[\d.eE+-]+`;
/** It starts from a digit, since most of an indented file is white space. */
const mayHaveLongNumber =
  /\d(?<=(?:^|[:,[])\s*-?\d)(?=[\d.]{15}|[\d.]*[eE][+-]?\d{3})[\d.eE+-]+(?:$|[\s,\]}])/;
const quoteOrLongNumber = String.raw`"|(?<![\d.eE+-])${longNumber}`;

/** `JSON.parse`, but a number that a double would change is an `ExactNumber`. */
export function parseJson(text: string): unknown {
  const rounded = parseNatively(text);
  const guarded = mayHaveLongNumber.test(text) ? quoteExactNumbers(text) : text;
  // The library's parser builds each string a character at a time: a long one takes gigabytes.
  return guarded === text ? rounded : restoreNumbers(rounded, parseNatively(guarded));
}

/** `undefined` if the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function quoteExactNumbers(text: string): string {
  const tokens = new RegExp(quoteOrLongNumber, 'g');
  const parts: string[] = [];
  let copied = 0;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    if (token[0] === '"') tokens.lastIndex = endOfString(text, token.index) + 1;
    else if (isExactNumber(parseNumber(token[0]))) {
      parts.push(text.slice(copied, token.index), token[0]);
      copied = tokens.lastIndex;
    }
  }
  return copied === 0 ? text : [...parts, text.slice(copied)].join('"');
}

/** Where one reading has a number and the other a string, the string holds the number's digits. */
function restoreNumbers(rounded: unknown, quoted: unknown): unknown {
  const root = { value: rounded };
  const pending: [JsonObject, JsonObject][] = [[root, { value: quoted }]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [target, source] = pair;
    for (const key of Object.keys(target)) {
      const [value, twin] = [target[key], source[key]];
      if (typeof value === 'number' && typeof twin === 'string') target[key] = parseNumber(twin);
      else if (isContainer(value) && isContainer(twin)) pending.push([value, twin]);
    }
  }
  return root.value;
}

/** `JSON.stringify`, but an `ExactNumber` keeps its digits. */
export function stringifyJson(value: unknown, indent?: number): string {
  const exact = hasExactNumber(value) ? stringify(value, undefined, indent) : undefined;
  return exact ?? JSON.stringify(value, undefined, indent);
}

export function hasExactNumber(value: unknown): boolean {
  return censusOf(value)?.hasExactNumber ?? false;
}

/** Compact JSON with sorted keys, as in RFC 8785: the same text for the same value. Digests cover it. */
export function stableJson(value: unknown): string {
  if (value === undefined) return '';
  if (typeof value === 'string') return quoted(value);
  const parts: string[] = [];
  writeStably(value, parts);
  return parts.join('');
}

function writeStably(value: unknown, parts: string[]): void {
  if (typeof value === 'string') {
    parts.push(quoted(value));
  } else if (Array.isArray(value)) {
    // Item by item, so that the parts of a long list are never all held.
    parts.push('[', value.map((item) => stableJson(item ?? null)).join(), ']');
  } else if (isObject(value)) {
    let lead = '{';
    for (const key of sortFew(Object.keys(value))) {
      const member = value[key];
      if (member === undefined) continue;
      parts.push(lead, quoted(key), ':');
      writeStably(member, parts);
      lead = ',';
    }
    parts.push(lead === '{' ? '{}' : '}');
  } else {
    parts.push(isExactNumber(value) ? stringifyJson(value) : JSON.stringify(value));
  }
}

function quoted(text: string): string {
  return /[^ !#-[\]-~]/.test(text) ? JSON.stringify(text) : `"${text}"`;
}
