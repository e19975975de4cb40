import { isObject, plural, stringifyJson, type JsonObject } from '@mcpward/model';
import { sameJson } from '@mcpward/model/exact-json';
import type { Assertion, Verdict } from '../../cases/assertion';
import { isValueCondition, valueConditions } from '../../cases/conditions';
import { adviceOnNoMatch, compilePath, valuesAt } from '../../cases/paths';
import type { Conditions } from '../../cases/suite';

export const jsonpath: Assertion = {
  id: 'behavioral/jsonpath',
  severity: 'error',
  summary: 'The values in a reply are as the case expects.',
  help: '`jsonpath` compares the value at a path, and `assert` puts conditions on it. A path that matches nothing fails, unless the case expects that with `exists: false` or `count: 0`.',
  judge({ expect, reply }) {
    const values = Object.entries(expect.jsonpath ?? {});
    const conditions = Object.entries(expect.assert ?? {});
    const faults = [
      ...values.flatMap(([path, expected]) => compareValue(reply, path, expected)),
      ...conditions.flatMap(([path, wanted]) => testConditions(reply, path, wanted)),
    ];
    const paths = values.length + conditions.length;
    if (faults.length > 0 || paths === 0) return faults;
    return [{ kind: 'pass', message: `${plural(paths, 'path')} as expected.` }];
  },
};

/** A path that can match several values is compared as a list of them, or as its only match. */
function compareValue(reply: JsonObject, path: string, expected: unknown): Verdict[] {
  const values = valuesAt(reply, path);
  if (values.length === 0) return [noMatch(reply, path, expected)];
  const actual = values.length === 1 ? values[0] : values;
  if (sameJson(actual, expected)) return [];
  if (!compilePath(path).singularQuery() && sameJson(values, expected)) return [];
  const remedy = looksLikeConditions(expected)
    ? '`jsonpath` tests only for equality. Conditions go under `assert`.'
    : undefined;
  return [
    { kind: 'fault', message: `${path} is not the expected value.`, expected, actual, remedy },
  ];
}

function testConditions(reply: JsonObject, path: string, conditions: Conditions): Verdict[] {
  const values = valuesAt(reply, path);
  const { exists, count = exists === false ? 0 : undefined } = conditions;
  if (values.length === 0 && (count !== 0 || exists)) return [noMatch(reply, path, conditions)];
  if (count !== undefined && values.length !== count) {
    const message = `${path} must match ${plural(count, 'value')}, but matches ${values.length}.`;
    return [{ kind: 'fault', message, actual: values }];
  }
  return Object.entries(conditions).flatMap(([key, operand]: [string, unknown]): Verdict[] => {
    if (!isValueCondition(key) || operand === undefined) return [];
    const { wording, holds } = valueConditions[key];
    const actual = values.find((value) => !holds(value, operand));
    if (actual === undefined) return [];
    if (key === 'equals') {
      return [
        { kind: 'fault', message: `${path} is not the expected value.`, expected: operand, actual },
      ];
    }
    return [
      { kind: 'fault', message: `${path} must ${wording} ${stringifyJson(operand)}.`, actual },
    ];
  });
}

function noMatch(reply: JsonObject, path: string, expected: unknown): Verdict {
  const remedy = adviceOnNoMatch(reply, path);
  return { kind: 'fault', message: `${path} matches nothing.`, expected, actual: reply, remedy };
}

function looksLikeConditions(value: unknown): boolean {
  return (
    isObject(value) && Object.keys(value).some((key) => key === 'exists' || isValueCondition(key))
  );
}
