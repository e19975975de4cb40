import type { Machine } from '../machine';
import { unknown, type Arguments, type Value } from '../value';

export type ScriptLanguage = 'python' | 'javascript';

/** A call of something that the code does not define itself. */
export interface Call extends Arguments {
  /** The last name in the callee, such as `post`. */
  method: string;
  receiver: Value;
  machine: Machine;
  language: ScriptLanguage;
  /** Calls a value, be it the code's own function or a library's. */
  invoke: (callee: Value, ...args: Value[]) => Value;
  load: (module: string) => Value;
}

/** What a call does and gives. `undefined` means that this model does not apply after all. */
export type Model = (call: Call) => Value | undefined;

/** Models, each with the pattern of the paths or method names that it is for. */
export type Models = [RegExp, Model][];

export const argument = ({ positional, named }: Call, index: number, name = ''): Value =>
  positional[index] ?? named.get(name) ?? unknown();

/** Keyword arguments, or the members of JavaScript's object of options. */
export const optionsOf = ({ positional, named }: Arguments): [string, Value][] => [
  ...named,
  ...positional.flatMap(({ fields }) => [...(fields ?? [])]),
];

export const option = (call: Call, name: string): Value | undefined =>
  optionsOf(call).find(([key]) => key === name)?.[1];

/** A call that acts, and gives nothing of note. */
export const done =
  (work: (call: Call) => void): Model =>
  (call) => {
    work(call);
    return unknown();
  };

/** How many items of a list are followed. */
export const MAX_ITEMS = 256;
