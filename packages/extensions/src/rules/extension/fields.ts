import { isObject, type JsonObject } from '@mcpward/model';
import type { Path } from '../../read/place';
import type { Fault } from '../define';

const isText = (value: unknown): boolean => typeof value === 'string';
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

const shapes = {
  'a string': isText,
  'a list of strings': isTexts,
  'a string or a list of strings': (value: unknown) => isText(value) || isTexts(value),
  'a list': Array.isArray,
  'an object': isObject,
  'true or false': (value: unknown) => typeof value === 'boolean',
  'a path, a list or an object': (value: unknown) =>
    isText(value) || (typeof value === 'object' && value !== null),
};

export type Shapes = Record<string, keyof typeof shapes>;

/** The members that are there and have another shape than they must. */
export function misshapen(object: JsonObject, expected: Shapes, at: Path = []): Fault[] {
  return Object.entries(expected)
    .filter(([key, shape]) => object[key] !== undefined && !shapes[shape](object[key]))
    .map(([key, shape]) => ({ path: [...at, key], message: `\`${key}\` must be ${shape}.` }));
}

export function missing(object: JsonObject, keys: readonly string[], at: Path = []): Fault[] {
  return keys
    .filter((key) => (object[key] ?? '') === '')
    .map((key) => ({ path: [...at, key], message: `\`${key}\` is missing.` }));
}

export const isKebabCase = (name: string): boolean => /^[a-z\d]+(-[a-z\d]+)*$/.test(name);
