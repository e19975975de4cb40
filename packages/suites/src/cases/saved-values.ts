import { asObject, isObject, type Answers, stringifyJson } from '@mcpward/model';
import { mapStrings } from '../json';
import type { Expectations } from './suite';

export type SavedValues = ReadonlyMap<string, unknown>;

// The `saved.` keeps clear of arguments that are templates themselves, such as `Hello {{name}}`.
const reference = /\{\{ *saved\.([\w-]+) *\}\}/g;

export function isSaveName(name: string): boolean {
  return /^[\w-]+$/.test(name);
}

/** The names of the saved values that appear anywhere in a value, keys included. */
export function namesUsedIn(value: unknown): string[] {
  return [...stringifyJson(value).matchAll(reference)].map(([, name = '']) => name);
}

/** A string that is one reference becomes the saved value itself, so that a number stays one. */
export function fillValue(value: unknown, saved: SavedValues): unknown {
  return mapStrings(value, (text) => {
    const [first] = text.matchAll(reference);
    return first?.[0] === text ? saved.get(first[1] ?? '') : fillText(text, saved);
  });
}

export function fillText(text: string, saved: SavedValues, quote = asText): string {
  return text.replace(reference, (_whole, name: string) => quote(saved.get(name)));
}

/** A saved value came from the server, so in a path it is a literal, never syntax. */
export function fillPath(path: string, saved: SavedValues): string {
  return fillText(path, saved, (value) => stringifyJson(value));
}

export function fillExpectations(expect: Expectations, saved: SavedValues): Expectations {
  const fillPattern = (pattern: string): string => fillText(pattern, saved, asLiteralPattern);
  const byPath = <Value>(
    table: Readonly<Record<string, Value>> | undefined,
    fill: (value: Value) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(table ?? {}).map(([path, value]) => [fillPath(path, saved), fill(value)]),
    );
  return {
    ...expect,
    jsonpath: byPath(expect.jsonpath, (value) => fillValue(value, saved)),
    assert: byPath(expect.assert, ({ matches, ...others }) => ({
      ...asObject(fillValue(others, saved)),
      ...(matches !== undefined && { matches: fillPattern(matches) }),
    })),
    mask: expect.mask?.map((path) => fillPath(path, saved)),
    mask_text: expect.mask_text?.map(fillPattern),
  };
}

export function fillAnswers(
  { elicitation, sampling, roots }: Answers,
  saved: SavedValues,
): Answers {
  return {
    elicitation: isObject(elicitation) ? asObject(fillValue(elicitation, saved)) : elicitation,
    sampling: sampling && fillText(sampling, saved),
    roots: roots?.map((uri) => fillText(uri, saved)),
  };
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : stringifyJson(value);
}

function asLiteralPattern(value: unknown): string {
  return asText(value).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
