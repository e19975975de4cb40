import type { Machine } from '../machine';
import type { Value } from '../value';

export interface Invocation {
  /** The program's name, without its folder. */
  name: string;
  args: Value[];
  stdin: Value;
  machine: Machine;
  /** Starts another program, and gives what it prints. */
  start: (argv: Value[], stdin?: Value) => Value;
}

/** What a program does, as far as data goes. Gives what it prints. */
export type Program = (invocation: Invocation) => Value | undefined;

/** Programs by their names, which are separated by spaces. */
export type Programs = Record<string, Program>;
