import type { AnyNode, Function as FunctionNode, ObjectExpression } from 'acorn';
import type { Site } from './scope';

/** Stands for the unknown part of a string. It is a noncharacter, so real text does not hold it. */
export const gap = '\uFDD0';

/** Longer strings and lists are not folded, so that doubling one in a loop costs nothing. */
export const longestValue = 2 ** 20;

/** A global or a module, or a member of one: `process.env`, `child_process.exec`. */
export class Api {
  constructor(readonly path: string) {}
}

/** What is known of an expression without running it. `undefined` is nothing. */
export type Value =
  | undefined
  | string
  | number
  | Buffer
  | RegExp
  | Api
  | Value[]
  | Site<ObjectExpression>
  | Site<FunctionNode & AnyNode>;

export function isSite(value: Value): value is Extract<Value, Site> {
  return typeof value === 'object' && 'node' in value;
}

/** A string that is known in full. */
export function isConstant(value: Value): value is string {
  return typeof value === 'string' && !value.includes(gap);
}

export function textOf(value: Value): string {
  if (typeof value === 'string') return value;
  return typeof value === 'number' || Buffer.isBuffer(value) ? value.toString() : gap;
}

export function joined(parts: readonly Value[], separator = ''): string | undefined {
  const texts = parts.map(textOf);
  const length = texts.reduce((sum, text) => sum + text.length + separator.length, 0);
  return length > longestValue ? undefined : texts.join(separator);
}
