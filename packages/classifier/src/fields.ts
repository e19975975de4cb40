import { canonicalProse, newStrings } from '@mcpward/canonicalize/internal';
import { isObject, parsePointer, toPointer } from '@mcpward/model';
import {
  both,
  differingKeys,
  evidence,
  memberOf,
  narrowDown,
  unchanged,
  type Difference,
  type Pair,
} from './difference';
import { whatHappened, whatHappenedTo } from './phrases';
import { isName, isSentence } from './wording';

/** Where a field is: its pointer, and its name in a message. */
export interface Position {
  pointer: string;
  name: string;
}

/** Classifies the difference between two values of a field. Either may be absent or malformed. */
export type Field = (values: Pair<unknown>, at: Position) => Difference[];

export const top: Position = { pointer: '', name: '' };

export function inside(at: Position, ...path: string[]): Position {
  const separator = at.name === '' || at.name.endsWith(' ') || path.length === 0 ? '' : '.';
  return { pointer: at.pointer + toPointer(path), name: at.name + separator + path.join('.') };
}

/** Text that a model reads. */
export const prose: Field = (values, at) => {
  const canonical = both(values, (text) =>
    typeof text === 'string' ? canonicalProse(text) : text,
  );
  if (unchanged(canonical)) return [];
  if (unchanged(both(canonical, (text) => text ?? ''))) return metadata(values, at);
  const message = `${at.name} ${whatHappened(values)}`;
  return [{ class: 'description_changed', pointer: at.pointer, message, ...evidence(values) }];
};

/** A value that is the server's own to choose, such as its version or `_meta`. */
export const freeForm: Field = (whole, at) => {
  const { path, values } = narrowDown(whole);
  const { pointer, name } = inside(at, ...path);
  const message = `${name.trim() || 'definition'} ${whatHappenedTo(values)}`;
  return [{ class: 'metadata_changed', pointer, message, ...evidence(values) }];
};

/** A value for programs, such as a media type or an icon, unless it is made to carry a sentence. */
export const metadata: Field = (whole, at) => {
  const hasSentence = newStrings(whole.before, whole.after).some(({ text }) => isSentence(text));
  return hasSentence ? textIn(whole, at) : freeForm(whole, at);
};

/** Nothing says that a client hides an unknown field from the model, so its strings count as text. */
export const unknownField: Field = (whole, at) => {
  const keys = newStrings(whole.before, whole.after).map(({ text }) => text);
  if (whole.before === undefined) keys.push(...parsePointer(at.pointer).slice(-1));
  const hasSameStrings = unchanged(both(whole, (value) => stringsIn(value, '').sort()));
  return hasSameStrings && keys.every(isName) ? freeForm(whole, at) : textIn(whole, at);
};

const textIn: Field = (whole, at) => {
  const { path, values } = narrowDown(whole);
  const { pointer, name } = inside(at, ...path);
  const message = `text in ${name.trim() || 'the definition'} ${whatHappened(values)}`;
  return [{ class: 'description_changed', pointer, message, ...evidence(values) }];
};

function stringsIn(value: unknown, pointer: string): string[] {
  if (typeof value === 'string') return [JSON.stringify([pointer, value])];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    stringsIn(item, pointer + toPointer([key])),
  );
}

/** A value of the wrong type is compared as an unknown field. */
export function malformed(
  values: Pair<unknown>,
  at: Position,
  fits: (value: unknown) => boolean,
): Difference[] {
  const odd = both(values, (value) => (fits(value) ? undefined : value));
  return unchanged(odd) ? [] : unknownField(odd, at);
}

/** An object, compared member by member. */
export function fields(known: Record<string, Field>, others: Field = unknownField): Field {
  const byKey = new Map(Object.entries(known));
  return (objects, at) => [
    ...malformed(objects, at, isObject),
    ...differingKeys(objects).flatMap((key) =>
      (byKey.get(key) ?? others)(memberOf(objects, key), inside(at, key)),
    ),
  ];
}

/** The fields that every kind of definition may have. */
export const commonFields = { title: prose, description: prose, icons: metadata, _meta: freeForm };
