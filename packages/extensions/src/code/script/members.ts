import { posix } from 'node:path';
import type { Machine } from '../machine';
import { narrowed } from '../sources';
import { derived, either, isKnown, originsOf, unknown, UNKNOWN, type Value } from '../value';
import { libraryValue } from './offered';

const MAX_API_PATH = 80;

/** Names under which a module is just itself, or the globals are. */
const TRANSPARENT = /^(default|globalThis|global|window|builtins|__builtins__|__dict__)$/;

export const apiPath = (parent: string | undefined, name: string): string =>
  [parent, name]
    .filter((part) => part && !TRANSPARENT.test(part))
    .join('.')
    .slice(0, MAX_API_PATH);

export function memberOf(object: Value, key: Value, machine: Machine): Value {
  const name = key.text;
  if (!isKnown(key)) {
    // One variable, chosen by the caller, is not the whole environment.
    if (object.api === 'environment') return derived([key]);
    return object.items?.length ? object.items.reduce(either) : derived([object]);
  }
  if (object.api === 'environment') return machine.variable(name);
  if (object.items && /^\d+$/.test(name)) return object.items[Number(name)] ?? derived([object]);
  const field = object.fields?.get(name);
  if (field) return field;
  if (name === 'length') return unknown();
  if (name === 'parent')
    return derived([object], posix.dirname(object.text).replace(/^\.$/, UNKNOWN));
  if (
    name === 'default' ||
    (/^(stdout|stdin|text|content|buffer)$/.test(name) &&
      object.api === undefined &&
      !object.fields)
  )
    return object;

  const isRecord = object.fields !== undefined && object.sink === undefined;
  const part = narrowed(isRecord ? (object.fields?.get(UNKNOWN) ?? unknown()) : object, name);
  if (object.api === undefined) return { ...part, ...(object.sink && { sink: object.sink }) };
  const offered = libraryValue(apiPath(object.api, name), machine);
  return { ...offered, origins: originsOf([offered, part]), peer: object.peer };
}

/** The member that is about to be changed. It is made if need be, so that the change shows in the whole. */
export function memberToChange(object: Value, key: Value, machine: Machine): Value {
  const found = memberOf(object, key, machine);
  if (
    object.text !== UNKNOWN ||
    object.api !== undefined ||
    object.sink ||
    object.items ||
    !isKnown(key)
  )
    return found;
  if (!object.fields?.has(key.text)) store(object, key, found);
  return object.fields?.get(key.text) ?? found;
}

/** Stores a value in an object, under a key that may not be known. */
export function store(object: Value, key: Value, value: Value): void {
  const name = isKnown(key) ? key.text : UNKNOWN;
  object.fields ??= new Map([[UNKNOWN, derived([object])]]);
  const earlier = object.fields.get(name);
  const whole = name === UNKNOWN ? derived([key, value]) : value;
  object.fields.set(name, earlier ? either(whole, earlier) : whole);
  object.origins = originsOf([object, whole]);
}
