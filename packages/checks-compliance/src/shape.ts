import { isInteger, isObject, listOf, toPointer, type Severity } from '@mcpward/model';

/**
 * The type that the specification gives a value: a kind, a list of one shape, or an object's
 * members, where `!` after a name marks it as required. Members that are not named are free.
 */
export type Shape = Kind | [Shape] | Members;
export interface Members {
  [member: string]: Shape;
}

export interface Kind {
  (value: unknown): boolean;
  description: string;
}

export function kind(description: string, test: (value: unknown) => boolean): Kind {
  return Object.assign(test, { description });
}

export function oneOf(...values: string[]): Kind {
  const quoted = values.map((value) => `"${value}"`);
  return kind(`one of ${listOf(quoted)}`, (value) => values.some((allowed) => allowed === value));
}

export const text = kind('a string', (value) => typeof value === 'string');
export const flag = kind('true or false', (value) => typeof value === 'boolean');
export const integer = kind('an integer', isInteger);

export interface Mismatch {
  /** It names the place without indexes, so that a fault repeated along a list reads the same. */
  message: string;
  pointer: string;
  sent: unknown;
  severity: Severity;
}

type Path = readonly (string | number)[];

/** Where a value departs from its shape. `null` for an optional member is only a warning. */
export function* mismatches(value: unknown, shape: Shape, path: Path = []): Generator<Mismatch> {
  if (typeof shape === 'function') {
    if (!shape(value)) yield mismatch(path, `is not ${shape.description}`, value);
  } else if (Array.isArray(shape)) {
    if (!Array.isArray(value)) yield mismatch(path, 'is not an array', value);
    else for (const [at, item] of value.entries()) yield* mismatches(item, shape[0], [...path, at]);
  } else if (isObject(value)) {
    for (const [label, inner] of Object.entries(shape)) {
      const name = label.replace(/!$/, '');
      const place = [...path, name];
      if (value[name] === undefined) {
        if (name !== label) yield mismatch(place, 'is missing', value);
      } else if (value[name] === null && name === label) {
        const problem = 'is null where it should be left out';
        yield { ...mismatch(place, problem, { [name]: null }), severity: 'warning' };
      } else {
        yield* mismatches(value[name], inner, place);
      }
    }
  } else {
    yield mismatch(path, 'is not an object', value);
  }
}

function mismatch(path: Path, problem: string, sent: unknown): Mismatch {
  const place = path.map((key) => (typeof key === 'number' ? '[]' : `.${key}`)).join('');
  return {
    message: `${place ? `\`${place.replace(/^\./, '')}\`` : 'The value'} ${problem}.`,
    pointer: toPointer(path),
    sent: typeof sent === 'string' ? JSON.stringify(sent) : sent,
    severity: 'error',
  };
}
